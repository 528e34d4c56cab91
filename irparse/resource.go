package irparse

import (
	"encoding/binary"
	"math/bits"

	"github.com/assay/assay/ir"
)

func (p *parser) denseResource() ir.Attr {
	p.need('<', " after 'dense_resource'")
	resource := p.resource()
	p.need('>', "")
	p.need(':', "")
	at, t := p.Offset(), p.Type()
	if !t.IsShaped() {
		p.FailAt(at, "`dense_resource` expected a shaped type")
	}
	return ir.ResourceAttr{Type: t, Resource: resource}
}

// resource reads a name. Its data comes at the end of the file, if at all.
func (p *parser) resource() *ir.Resource {
	name := p.name("identifier key for 'resource' entry")
	if p.resources[name] == nil {
		if p.resources == nil {
			p.resources = map[string]*ir.Resource{}
		}
		p.resources[name] = &ir.Resource{Name: name}
	}
	return p.resources[name]
}

// metadata reads what follows "{-#".
func (p *parser) metadata() {
	p.List("", "#-}", func() {
		at, section := p.Offset(), p.Word()
		if section != "dialect_resources" && section != "external_resources" {
			p.FailAt(at, "unknown key '%s' in file metadata dictionary", section)
		}
		p.need(':', "")
		p.List("{", "}", func() {
			at, owner := p.Offset(), p.Word()
			p.need(':', "")
			switch {
			case section == "external_resources": // a tool's own notes, which no op can refer to
				p.List("{", "}", func() { p.name("resource key"); p.need(':', ""); p.name("resource value") })
			case owner == "builtin":
				p.List("{", "}", p.blob)
			default:
				p.FailAt(at, "resources of the dialect '%s' cannot be read", owner)
			}
		})
	})
}

func (p *parser) blob() {
	r := p.resource()
	p.need(':', "")
	at, data := p.Offset(), p.hexString()
	if len(data) < 4 || bits.OnesCount32(binary.LittleEndian.Uint32(data)) != 1 {
		p.FailAt(at, "expected hex string blob for key '%s' to encode a power-of-2 alignment in first 4 bytes", r.Name)
	}
	// A copy, so that elements are aligned for kernels.
	r.Alignment, r.Data = int(binary.LittleEndian.Uint32(data)), append([]byte{}, data[4:]...)
}

// printResources ends the text with the blobs that were referred to.
func (p *printer) printResources() {
	opening := "\n{-#\n  dialect_resources: {\n    builtin: {\n      "
	for _, r := range p.resources {
		p.out = append(ir.AppendName(append(p.out, opening...), r.Name), `: "0x`...)
		p.out = ir.AppendHex(p.out, binary.LittleEndian.AppendUint32(nil, uint32(r.Alignment)))
		p.out = append(ir.AppendHex(p.out, r.Data), '"')
		opening = ",\n      "
	}
	if len(p.resources) > 0 {
		p.Text("\n    }\n  }\n#-}\n")
	}
}
