package irparse

import (
	"slices"

	"github.com/assay/assay/ir"
)

// awaitedLocation is an alias that was used before its definition, which will fill it in.
type awaitedLocation struct {
	location *ir.Location
	at       int
}

func (p *parser) Location() *ir.Location {
	if !p.Is("loc") {
		return nil
	}
	start := p.pos
	p.Expect("loc", "(")
	if p.Peek() == '#' {
		at, name := p.Offset(), p.sigilName()
		if _, defined := p.aliases[name]; !defined && p.isAlias(name) {
			p.need(')', " in location")
			return p.await(name, at)
		}
	}
	p.pos = start
	return p.locationAttr()
}

func (p *parser) await(name string, at int) *ir.Location {
	if p.awaited == nil {
		p.awaited = map[string]awaitedLocation{}
	}
	if p.awaited[name].location == nil {
		p.awaited[name] = awaitedLocation{&ir.Location{}, at}
	}
	return p.awaited[name].location
}

func (p *parser) checkLocationsDefined() {
	first := len(p.text)
	for _, l := range p.awaited {
		first = min(first, l.at)
	}
	if len(p.awaited) > 0 {
		p.FailAt(first, "operation location alias was never defined")
	}
}

func (p *parser) locationAttr() *ir.Location {
	p.Expect("loc", "(")
	l := p.locationContent()
	p.need(')', " in location")
	return l
}

func (p *parser) asLocation(a ir.Attr, at int) *ir.Location {
	l, ok := a.(*ir.Location)
	if !ok {
		p.FailAt(at, "expected location, but found '%s'", ir.AttrString(a))
	}
	return l
}

func (p *parser) locationContent() *ir.Location {
	p.enter()
	defer p.leave()
	switch c := p.Peek(); {
	case c == '#':
		at := p.pos
		return p.asLocation(p.Attr(), at)
	case c == '"':
		return p.namedLocation()
	case p.Accept("callsite"):
		p.need('(', " in callsite location")
		callee := p.locationContent()
		p.Expect("at")
		caller := p.locationContent()
		p.need(')', " in callsite location")
		return &ir.Location{Kind: ir.CallSiteLocation, Parts: []*ir.Location{callee, caller}}
	case p.Accept("fused"):
		return p.fusedLocation()
	case !p.Accept("unknown"):
		p.Failf("expected location instance")
	}
	return &ir.Location{}
}

func (p *parser) namedLocation() *ir.Location {
	l := &ir.Location{Kind: ir.NameLocation, Name: p.Quoted()}
	if p.take('(') {
		l.Parts = []*ir.Location{p.locationContent()}
		p.need(')', " after child location of NameLoc")
	} else if p.take(':') {
		l.Kind, l.Line = ir.FileLocation, p.Int()
		if p.take(':') {
			l.Column = p.Int()
		}
		if p.Accept("to") {
			if l.EndLine = l.Line; p.Peek() != ':' {
				l.EndLine = p.Int()
			}
			p.need(':', " in FileLineColRange")
			l.EndColumn = p.Int()
		}
	}
	return l
}

// fusedLocation flattens its parts, and drops unknown and repeated ones, as MLIR does.
func (p *parser) fusedLocation() *ir.Location {
	l := &ir.Location{Kind: ir.FusedLocation}
	if p.take('<') {
		l.Metadata = p.Attr()
		p.need('>', " after fused location metadata")
	}
	seen := map[string]bool{}
	p.List("[", "]", func() {
		parts := []*ir.Location{p.locationContent()}
		if parts[0].Kind == ir.FusedLocation && ir.AttrEqual(parts[0].Metadata, l.Metadata) {
			parts = slices.Clone(parts[0].Parts)
		}
		for _, part := range parts {
			if text := ir.AttrString(part); part.Kind != ir.UnknownLocation && !seen[text] {
				seen[text], l.Parts = true, append(l.Parts, part)
			}
		}
	})
	if len(l.Parts) == 0 {
		l.Parts = []*ir.Location{{}}
	}
	if len(l.Parts) == 1 && l.Metadata == nil {
		return l.Parts[0]
	}
	return l
}
