package numerics

import (
	"encoding/json"

	"github.com/assay/assay/tensor"
)

// maxJSONElements is how many of a tensor's elements JSON shows.
const maxJSONElements = 4096

type tensorJSON struct {
	Type   string   `json:"type"`
	Shape  []int    `json:"shape"`
	Values []string `json:"values"` // as text, which holds NaN and 64-bit integers too
}

type differenceJSON struct {
	Inputs  []*tensorJSON `json:"inputs"`
	Before  []*tensorJSON `json:"before"`
	After   []*tensorJSON `json:"after,omitempty"`
	Failure string        `json:"failure,omitempty"`
	Result  int           `json:"result"`
	Index   []int         `json:"index,omitempty"`
	Pass    string        `json:"pass,omitempty"`
	Rule    string        `json:"rule,omitempty"`
}

// MarshalJSON implements [json.Marshaler].
func (r Result) MarshalJSON() ([]byte, error) {
	out := struct {
		Function   string          `json:"function"`
		Line       int             `json:"line,omitempty"`
		Outcome    string          `json:"outcome"`
		Trials     int             `json:"trials"`
		Reason     string          `json:"reason,omitempty"`
		Detail     string          `json:"detail,omitempty"`
		Difference *differenceJSON `json:"difference,omitempty"`
	}{r.Function, r.Line(), r.Outcome.String(), r.Trials, r.Reason, r.Detail, nil}
	if d := r.Difference; d != nil {
		out.Difference = &differenceJSON{
			Inputs: tensorsJSON(d.Inputs), Before: tensorsJSON(d.Before), After: tensorsJSON(d.After),
			Result: d.Result, Pass: d.Pass, Rule: d.Rule,
		}
		if d.Failure != nil {
			out.Difference.Failure = d.Failure.Error()
		} else if d.Element >= 0 {
			out.Difference.Index = d.Before[d.Result].Index(d.Element)
		}
	}
	return json.Marshal(out)
}

func tensorsJSON(tensors []*tensor.Tensor) []*tensorJSON {
	out := make([]*tensorJSON, len(tensors))
	for i, t := range tensors {
		if t == nil {
			continue
		}
		t = dequantized(t)
		out[i] = &tensorJSON{t.DType.String(), append([]int{}, t.Shape...), make([]string, min(t.Len(), maxJSONElements))}
		for j := range out[i].Values {
			out[i].Values[j] = t.ElementString(j)
		}
	}
	return out
}
