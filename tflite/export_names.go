package tflite

import (
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
)

// namer gives each tensor of a model a name of its own.
type namer struct {
	strip    bool
	numbered int64
	counts   map[string]int // of each name that is taken, the next suffix to try
	reserved map[*ir.Value]string
}

func newNamer(strip bool) *namer {
	return &namer{strip: strip, counts: map[string]int{}, reserved: map[*ir.Value]string{}}
}

func (n *namer) reserve(v *ir.Value, name string) {
	n.counts[name]++
	if _, ok := n.reserved[v]; !ok {
		n.reserved[v] = name
	}
}

func (n *namer) unique(base string) string {
	next, taken := n.counts[base]
	name := base
	for ; taken; next++ {
		name = base + strconv.Itoa(next)
		_, taken = n.counts[name]
	}
	n.counts[base], n.counts[name] = next, 1
	return name
}

// result names v, which op computes.
func (n *namer) result(v *ir.Value, op *ir.Op) string {
	if name, ok := n.reserved[v]; ok {
		return name
	}
	if n.strip {
		n.numbered++
		return n.unique(strings.ToUpper(strconv.FormatInt(n.numbered-1, 36)))
	}
	if op.Loc.Given != nil {
		if pieces, named := appendNames(nil, op.Loc.Given); named {
			return n.unique(strings.Join(pieces, ";"))
		}
	}
	if v.Index() > 0 {
		return n.unique(op.Name() + ":" + strconv.Itoa(v.Index()))
	}
	return n.unique(op.Name())
}

// appendNames adds the pieces that a location gives to a name, and reports whether any is not empty.
func appendNames(pieces []string, loc *ir.Location) (_ []string, named bool) {
	switch loc.Kind {
	case ir.NameLocation:
		name, _, _ := strings.Cut(loc.Name, "@")
		if strings.HasSuffix(name, ":") { // the type of an op, not its name
			return pieces, false
		}
		return append(pieces, name), name != ""
	case ir.CallSiteLocation:
		return appendNames(pieces, loc.Parts[0])
	case ir.FusedLocation:
		for _, part := range loc.Parts {
			var ok bool
			if len(pieces) < maxLocationParts {
				pieces, ok = appendNames(pieces, part)
			}
			named = named || ok
		}
		return pieces, named
	}
	return append(pieces, ""), false
}
