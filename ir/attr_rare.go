package ir

import (
	"fmt"
	"math/big"

	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// NestedSymbolAttr is @outer::@inner.
type NestedSymbolAttr []string

// AppendTo implements Attr.
func (a NestedSymbolAttr) AppendTo(b []byte) []byte {
	for i, name := range a {
		if i > 0 {
			b = append(b, "::"...)
		}
		b = SymbolAttr(name).AppendTo(b)
	}
	return b
}

// Children gives [SymbolsIn] the outermost symbol.
func (a NestedSymbolAttr) Children() []Attr { return []Attr{SymbolAttr(a[0])} }

// AffineAttr is the text of an affine_map<...> or an affine_set<...>.
type AffineAttr string

// AppendTo implements Attr.
func (a AffineAttr) AppendTo(b []byte) []byte { return append(b, a...) }

// BigIntAttr is an integer whose type is wider than 64 bits.
type BigIntAttr struct {
	Type  *Type
	Value *big.Int
}

// ValueType gives [AttrType] the type.
func (a BigIntAttr) ValueType() *Type { return a.Type }

// AppendTo implements Attr.
func (a BigIntAttr) AppendTo(b []byte) []byte {
	return appendTypeSuffix(append(b, a.Value.String()...), a.Type)
}

// WrapBig returns the value that n's low bits have in the integer type t.
func WrapBig(n *big.Int, t *Type) *big.Int {
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(t.Width))
	n = new(big.Int).Mod(n, modulus)
	if t.Sign != Unsigned && n.BitLen() == t.Width {
		n.Sub(n, modulus)
	}
	return n
}

// SparseAttr is sparse<indices, values> : type. The other elements are zero.
type SparseAttr struct {
	Type    *Type
	Indices *DenseAttr // of i64, a row for each value
	Values  *DenseAttr
}

// ValueType gives [AttrType] the type.
func (a *SparseAttr) ValueType() *Type { return a.Type }

// AppendTo implements Attr.
func (a *SparseAttr) AppendTo(b []byte) []byte {
	b = append(b, "sparse<"...)
	if a.Indices.Type.Len() > 0 {
		b = a.Values.appendBody(append(a.Indices.appendBody(b, false), ", "...), true)
	}
	return appendTypeSuffix(append(b, '>'), a.Type)
}

// Tensor returns all the elements. It fails as [DenseAttr.Tensor] does.
func (a *SparseAttr) Tensor() *tensor.Tensor {
	values, indices := a.Values.Tensor(), a.Indices.Tensor()
	size := values.DType.Size()
	if a.Type.Len() > MaxSplatBytes/size {
		tensor.Fail(fmt.Errorf("a constant of type %v is %w of %d bytes", a.Type, kernels.ErrTooLarge, MaxSplatBytes))
	}
	t := tensor.New(values.DType, a.Type.Shape...)
	for i := values.Len() - 1; i >= 0; i-- { // the first of an index wins
		at := 0
		for d, extent := range t.Shape {
			at = at*extent + int(indices.Int(i*t.Rank()+d))
		}
		if t.DType == tensor.String {
			t.Strings[at] = values.Strings[i]
		} else {
			copy(t.Bytes[at*size:], values.Bytes[i*size:][:size])
		}
	}
	return t
}

// Resource is a blob that is written after the module.
type Resource struct {
	Name      string
	Alignment int // 0 if the text never gave the data
	Data      []byte
}

// ResourceAttr is dense_resource<name> : type.
type ResourceAttr struct {
	Type     *Type
	Resource *Resource
}

// ValueType gives [AttrType] the type.
func (a ResourceAttr) ValueType() *Type { return a.Type }

// AppendTo implements Attr.
func (a ResourceAttr) AppendTo(b []byte) []byte {
	b = AppendName(append(b, "dense_resource<"...), a.Resource.Name)
	return appendTypeSuffix(append(b, '>'), a.Type)
}

// Dense returns the elements, or nil if the blob is absent or does not fit the type.
func (a ResourceAttr) Dense() *DenseAttr {
	size, data := ElementSize(a.Type.Elem), a.Resource.Data
	if a.Resource.Alignment == 0 || size == 0 || len(data)%size != 0 || len(data)/size != a.Type.Len() {
		return nil
	}
	return DenseRaw(a.Type, data, nil)
}

// Tensor returns the elements. It fails if there are none.
func (a ResourceAttr) Tensor() *tensor.Tensor {
	d := a.Dense()
	if d == nil {
		kernels.Unsupported("the resource %s, which has no data of type %v", a.Resource.Name, a.Type)
	}
	return d.Tensor()
}
