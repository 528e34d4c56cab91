package tf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Fourier transforms of complex numbers, along the last axis.
var spectralOps = []*ir.OpDef{FFT, IFFT}

var (
	outputComplexes = []ir.Port{{Name: "output", Type: complexes}}
	typedTcomplex   = Info{Derived: []Derived{{Name: "Tcomplex"}}}
)

// FFT is the Fourier transform.
var FFT = &ir.OpDef{
	Name: "tf.FFT", Traits: ir.Pure, In: inputComplexes, Out: outputComplexes, Infer: inferLikeFirst, Ext: &typedTcomplex,
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.FFT(f.In[0], 1, false) },
}

// IFFT undoes FFT.
var IFFT = &ir.OpDef{
	Name: "tf.IFFT", Traits: ir.Pure, In: inputComplexes, Out: outputComplexes, Infer: inferLikeFirst, Ext: &typedTcomplex,
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.FFT(f.In[0], 1, true) },
}
