// Package nodedef describes a tf op as TensorFlow's own graphs do, which is how Flex and custom ops are stored.
package nodedef

import (
	_ "embed" // for the registry
	"strings"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
)

// registry has a line for each op whose attributes are known: its name, "flex"
// if the Flex delegate runs it, and a dictionary of its attributes with their defaults, if any.
//
//go:embed registry.txt
var registry string

// Node is a NodeDef.
type Node struct {
	Op     string
	Inputs int
	Device string
	Attrs  ir.Dict
	Flex   bool // the Flex delegate runs it
}

// Of returns the node of a tf op.
func Of(op *ir.Op) Node {
	n := Node{Op: strings.TrimPrefix(op.Name(), "tf."), Inputs: op.NumIn(), Device: op.Str("device")}
	switch {
	case op.Is(tf.If, tf.While, tf.Case) && op.Bool("is_stateless"):
		n.Op = "Stateless" + n.Op
	case op.Def == tf.Cast && !op.Bool("Truncate") && op.In(0).Type.Element() == op.Type().Element():
		n.Op = "Identity"
		n.Attrs = ir.Dict{ir.Named("T", ir.TypeAttr{Type: op.Type().Element()})}
	}
	var attrs []ir.NamedAttr
	known, registered := ir.Dict(nil), false
	if _, line, ok := strings.Cut(registry, "\n"+n.Op+" "); ok {
		line, _, _ = strings.Cut(line, "\n")
		line, n.Flex = strings.CutPrefix(line, "flex ")
		parsed, _ := irparse.ParseAttr(line, ir.Dialects{tf.TypeDialect})
		known, registered = parsed.(ir.Dict)
	}
	for _, a := range known {
		if a.Value != (ir.UnitAttr{}) {
			attrs = append(attrs, a)
		}
	}
	for _, group := range []ir.Dict{op.Attrs, tf.DerivedAttrs(op), n.Attrs} {
		for _, a := range group {
			if a.Name != "name" && a.Name != "device" && (!registered || known.Get(a.Name) != nil || strings.HasPrefix(a.Name, "_")) {
				attrs = append(attrs, a)
			}
		}
	}
	n.Attrs = ir.NewDict(attrs...)
	return n
}
