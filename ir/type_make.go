package ir

import (
	"hash/maphash"
	"slices"
	"strconv"
	"sync"

	"github.com/assay/assay/tensor"
)

// The common scalar types.
var (
	None  = &Type{Kind: KindNone, Class: IsNone, text: "none"}
	Index = &Type{Kind: KindIndex, Width: 64, DType: tensor.I64, Class: IsIndex, text: "index"}

	I1   = &Type{Kind: KindInt, Width: 1, DType: tensor.Bool, Class: IsI1, text: "i1"}
	I2   = &Type{Kind: KindInt, Width: 2, DType: tensor.I8, Class: IsI2, text: "i2"}
	I4   = &Type{Kind: KindInt, Width: 4, DType: tensor.I8, Class: IsI4, text: "i4"}
	I8   = &Type{Kind: KindInt, Width: 8, DType: tensor.I8, Class: IsI8, text: "i8"}
	I16  = &Type{Kind: KindInt, Width: 16, DType: tensor.I16, Class: IsI16, text: "i16"}
	I32  = &Type{Kind: KindInt, Width: 32, DType: tensor.I32, Class: IsI32, text: "i32"}
	I64  = &Type{Kind: KindInt, Width: 64, DType: tensor.I64, Class: IsI64, text: "i64"}
	UI4  = &Type{Kind: KindInt, Sign: Unsigned, Width: 4, DType: tensor.U8, Class: IsUI4, text: "ui4"}
	UI8  = &Type{Kind: KindInt, Sign: Unsigned, Width: 8, DType: tensor.U8, Class: IsUI8, text: "ui8"}
	UI16 = &Type{Kind: KindInt, Sign: Unsigned, Width: 16, DType: tensor.U16, Class: IsUI16, text: "ui16"}
	UI32 = &Type{Kind: KindInt, Sign: Unsigned, Width: 32, DType: tensor.U32, Class: IsUI32, text: "ui32"}
	UI64 = &Type{Kind: KindInt, Sign: Unsigned, Width: 64, DType: tensor.U64, Class: IsUI64, text: "ui64"}

	F16  = &Type{Kind: KindFloat, Width: 16, DType: tensor.F16, Class: IsF16, text: "f16"}
	BF16 = &Type{Kind: KindFloat, Width: 16, DType: tensor.BF16, Class: IsBF16, text: "bf16"}
	F32  = &Type{Kind: KindFloat, Width: 32, DType: tensor.F32, Class: IsF32, text: "f32"}
	F64  = &Type{Kind: KindFloat, Width: 64, DType: tensor.F64, Class: IsF64, text: "f64"}

	C64  = &Type{Kind: KindComplex, Width: 64, Elem: F32, DType: tensor.C64, Class: IsC64, text: "complex<f32>"}
	C128 = &Type{Kind: KindComplex, Width: 128, Elem: F64, DType: tensor.C128, Class: IsC128, text: "complex<f64>"}

	// String is TensorFlow's string, the one non-numeric type that kernels store.
	String = &Type{Kind: KindDialect, Name: "tf_type.string", DType: tensor.String, Class: IsString, text: "!tf_type.string"}
)

// Stored returns the plain scalar type whose values are stored as d.
func Stored(d tensor.DType) *Type {
	return [...]*Type{
		tensor.Invalid: None, tensor.Bool: I1,
		tensor.I8: I8, tensor.I16: I16, tensor.I32: I32, tensor.I64: I64,
		tensor.U8: UI8, tensor.U16: UI16, tensor.U32: UI32, tensor.U64: UI64,
		tensor.F16: F16, tensor.BF16: BF16, tensor.F32: F32, tensor.F64: F64,
		tensor.C64: C64, tensor.C128: C128, tensor.String: String,
	}[d]
}

// Int returns the integer type of a width and signedness.
func Int(width int, sign Sign) *Type {
	for _, t := range [...]*Type{I32, I64, I1, I8, I16, UI8, I4, I2, UI4, UI16, UI32, UI64} {
		if t.Width == width && t.Sign == sign {
			return t
		}
	}
	text := strconv.AppendInt([]byte([...]string{"i", "si", "ui"}[sign]), int64(width), 10)
	return intern(text, func() *Type {
		return &Type{Kind: KindInt, Sign: sign, Width: width, DType: intStorage(width, sign == Unsigned), Class: IsOtherInt}
	})
}

func intStorage(width int, unsigned bool) tensor.DType {
	first := tensor.I8
	if unsigned {
		first = tensor.U8
	}
	for d := first; d < first+4; d++ {
		if width <= 8*d.Size() {
			return d
		}
	}
	return tensor.Invalid
}

// Complex returns the complex type whose parts have type elem.
func Complex(elem *Type) *Type {
	switch elem {
	case F32:
		return C64
	case F64:
		return C128
	}
	return intern([]byte("complex<"+elem.text+">"), func() *Type {
		return &Type{Kind: KindComplex, Width: 2 * elem.Width, Elem: elem, Class: IsOther}
	})
}

// Tensor returns a ranked tensor type.
func Tensor(elem *Type, shape ...int) *Type { return Shaped(KindTensor, elem, shape, false) }

// UnrankedTensor returns the type of tensors of any rank.
func UnrankedTensor(elem *Type) *Type { return Shaped(KindTensor, elem, nil, true) }

// Shaped returns a tensor, vector or memref type. The attributes follow the element type.
func Shaped(kind Kind, elem *Type, shape []int, unranked bool, attrs ...Attr) *Type {
	var room [96]byte
	text := append(room[:0], [...]string{"tensor<", "vector<", "memref<"}[kind-KindTensor]...)
	if unranked {
		text = append(text, "*x"...)
	}
	for _, d := range shape {
		if d < 0 {
			text = append(text, "?x"...)
		} else {
			text = append(strconv.AppendInt(text, int64(d), 10), 'x')
		}
	}
	text = append(text, elem.text...)
	for _, a := range attrs {
		spelt := a.AppendTo(nil)
		if kind == KindMemRef {
			spelt = Spelling(nil).AppendElement(nil, a)
		}
		text = append(append(text, ", "...), spelt...)
	}
	return intern(append(text, '>'), func() *Type {
		dims := make([]int, len(shape))
		for i, d := range shape {
			dims[i] = max(d, Dynamic)
		}
		return &Type{Kind: kind, Elem: elem, Shape: dims, Unranked: unranked, Attrs: slices.Clone(attrs), Class: IsOther}
	})
}

// Tuple returns a tuple type.
func Tuple(parts ...*Type) *Type {
	return intern(append(AppendTypes([]byte("tuple<"), parts), '>'), func() *Type {
		return &Type{Kind: KindTuple, In: slices.Clip(slices.Clone(parts)), Class: IsOther}
	})
}

// Function returns a function type.
func Function(in, out []*Type) *Type {
	var room [256]byte
	text := append(AppendTypes(append(room[:0], '('), in), ") -> "...)
	return intern(AppendResultTypes(text, out), func() *Type {
		return &Type{Kind: KindFunction, In: slices.Clip(slices.Clone(in)), Out: slices.Clip(slices.Clone(out)), Class: IsOther}
	})
}

// Spelt returns the type that is written as text and has the fields of t. It
// is for types that have no function here, such as those of dialects.
func Spelt(text string, t Type) *Type {
	if text == String.text {
		return String
	}
	if t.Class == 0 {
		t.Class = IsOther
	}
	// The class tells a dialect's own type from the same text passed through unread.
	key := strconv.AppendUint([]byte(text+"\x00"), uint64(t.Class), 16)
	t.text = text
	return intern(key, func() *Type { return &t })
}

// AppendTypes appends types with commas between them.
func AppendTypes(b []byte, types []*Type) []byte {
	for i, t := range types {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = append(b, t.text...)
	}
	return b
}

// AppendResultTypes appends types as they are written after an arrow.
func AppendResultTypes(b []byte, types []*Type) []byte {
	if len(types) == 1 && types[0].Kind != KindFunction {
		return append(b, types[0].text...)
	}
	return append(AppendTypes(append(b, '('), types), ')')
}

// The table is split so that functions rewritten in parallel seldom meet at a lock.
var (
	typeSeed   = maphash.MakeSeed()
	typeShards [16]struct {
		sync.Mutex
		byText map[string]*Type
		_      [48]byte // a cache line each
	}
)

func intern(key []byte, create func() *Type) *Type {
	shard := &typeShards[maphash.Bytes(typeSeed, key)%uint64(len(typeShards))]
	shard.Lock()
	defer shard.Unlock()
	t := shard.byText[string(key)]
	if t == nil {
		if shard.byText == nil {
			shard.byText = map[string]*Type{}
		}
		text := string(key)
		if t = create(); t.text == "" {
			t.text = text
		}
		shard.byText[text] = t
	}
	return t
}
