package tac

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// hardware describes a device. To add one, declare it in a file of its own, and list it in devices.
type hardware struct {
	name  string
	costs []opCost
	// onlyListed says that it runs only the ops that have a cost, and those in floats. Else it runs every tfl op.
	onlyListed bool
	// quantizedFactor scales the cost of 8-bit ops, and speedup divides every cost.
	quantizedFactor, speedup float32
	// rules bring ops into the forms that it runs best.
	rules *rewrite.Set
}

var devices = []*hardware{&cpu, &gpu, &nnapi}

// opCost is what some ops cost for each unit of their work.
type opCost struct {
	unit float32
	work func(op *ir.Op) int // negative if unknown
	ops  []*ir.OpDef
}

const (
	unknownWorkCost = 10_000
	unlistedCost    = 1_000_000
)

func arithmetic(op *ir.Op) int {
	n, _ := tfl.ArithmeticCount(op)
	return n
}

func operandElements(op *ir.Op) (n int) {
	for _, v := range op.Ins() {
		if !v.Type.Static() {
			return -1
		}
		n += v.Type.Len()
	}
	return n
}

func noWork(*ir.Op) int { return 0 }

// device returns the hardware of that name, or nil.
func device(name string) *hardware {
	for _, h := range devices {
		if strings.EqualFold(h.name, name) {
			return h
		}
	}
	return nil
}

var deviceSpecs = []passes.Option{{Name: "device-specs", Default: "", Doc: "the devices to use, the most preferred first; the CPU is always there"}}

// chosenDevices returns those of the option device-specs, and then the CPU.
func chosenDevices(c *passes.Context) ([]*hardware, error) {
	var chosen []*hardware
	for _, name := range append(c.List("device-specs"), cpu.name) {
		h := device(strings.TrimSpace(name))
		if h == nil {
			var known []string
			for _, h := range devices {
				known = append(known, h.name)
			}
			return nil, fmt.Errorf("-%s: unknown device '%s'; the devices are %s", c.Pass.Name, name, strings.Join(known, ", "))
		}
		if !slices.Contains(chosen, h) {
			chosen = append(chosen, h)
		}
	}
	return chosen, nil
}

func (h *hardware) listed(op *ir.Op) *opCost {
	for i := range h.costs {
		if op.Is(h.costs[i].ops...) {
			return &h.costs[i]
		}
	}
	return nil
}

func (h *hardware) supports(op *ir.Op) bool {
	if !h.onlyListed || op.Is(tfl.Quantize, tfl.Dequantize) {
		return tfl.Owns(op)
	}
	return h.listed(op) != nil && inferenceOf(op) == float
}

// cost is what op costs on h, which is nil for unknown hardware.
func (h *hardware) cost(op *ir.Op) float64 {
	if h == nil {
		return unlistedCost
	}
	entry := h.listed(op)
	if entry == nil {
		return unlistedCost / float64(h.speedup)
	}
	cost := float64(unknownWorkCost)
	if work := entry.work(op); work >= 0 {
		cost = float64(entry.unit) * float64(work)
	}
	if isQuantized(inferenceOf(op)) {
		cost *= float64(h.quantizedFactor)
	}
	return cost / float64(h.speedup)
}

// functionCost leaves out quantize and dequantize, which are counted between subgraphs.
func (h *hardware) functionCost(fn *ir.Op) (total float64) {
	for op := range fn.Walk() {
		if computes(op) && !op.Is(tfl.Quantize, tfl.Dequantize) {
			total += h.cost(op)
		}
	}
	return total
}
