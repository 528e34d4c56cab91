package npy

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/assay/assay/tensor"
)

func Example() {
	var file bytes.Buffer
	if err := WriteArchive(&file, []Array{{"arg0", tensor.Of([]int32{1, 2, 3, 4}, 2, 2)}}); err != nil {
		panic(err)
	}
	fmt.Println(ReadArchive(file.Bytes(), 1<<20))
	// Output: [{arg0 [[1, 2], [3, 4]]}] <nil>
}

func array(descr, order, shape, data string) []byte {
	text := fmt.Sprintf("{'descr': %s, 'fortran_order': %s, 'shape': %s, }\n", descr, order, shape)
	return fmt.Appendf(nil, "%s\x01\x00%s\x00%s%s", magic, []byte{byte(len(text))}, text, data)
}

func zipped(data []byte) []byte {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	member, _ := w.Create("x.npy")
	_, _ = member.Write(data)
	w.Close()
	return file.Bytes()
}

var readable = map[string][]byte{
	"int16[2] [1, 258]":                  array("'>i2'", "False", "(2,)", "\x00\x01\x01\x02"),
	"uint8[2, 3] [[1, 3, 5], [2, 4, 6]]": array("'|u1'", "True", "(2, 3)", "\x01\x02\x03\x04\x05\x06"),
	"bool[] true":                        array("'|b1'", "False", "()", "\x07"),
	"complex64[1] [(1+2i)]":              array("'>c8'", "False", "(1L,)", "\x3f\x80\x00\x00\x40\x00\x00\x00"),
	`string[2] ["é", "ab"]`:              array("'<U2'", "False", "(2,)", "\xe9\x00\x00\x00\x00\x00\x00\x00a\x00\x00\x00b\x00\x00\x00"),
	"bfloat16[1] [1]":                    array("'|V2'", "False", "(1,)", "\x80\x3f"),
	"float32[0, 4611686018427387904] []": array("'<f4'", "True", "(0, 4611686018427387904)", ""),
}

func TestRead(t *testing.T) {
	for want, data := range readable {
		for _, file := range [][]byte{data, zipped(data)} {
			arrays, err := ReadArchive(file, 1000)
			if err != nil || arrays[0].Tensor.Describe()+" "+arrays[0].Tensor.String() != want {
				t.Errorf("got %v, %v; want %s", arrays, err, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	damaged := zipped(array("'|u1'", "False", "(1,)", "x"))
	damaged[bytes.LastIndex(damaged, []byte("PK\x01\x02"))+16]++ // its checksum
	for want, data := range map[string][]byte{
		"not a .npy":       []byte("1, 2, 3"),
		"cut short":        array("'<f4'", "False", "(3,)", "1234"),
		"structured":       array("[('a', '<f4')]", "False", "(1,)", "1234"),
		`"|O" cannot`:      array("'|O'", "False", "(1,)", "1234"),
		"bad dimension":    array("'<f4'", "False", "(-1,)", ""),
		"memory limit":     zipped(array("'<f4'", "False", "(99999999999, 99999999999)", "")),
		"more data":        zipped(array("'|u1'", "False", "(1,)", "xy")),
		"checksum":         damaged,
		"header is longer": []byte(magic + "\x02\x00\xff\xff\xff\xff"),
	} {
		if _, err := ReadArchive(data, 1000); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, ErrTooLarge) != (want == "memory limit") {
			t.Errorf("got %v, want an error that says %s", err, want)
		}
	}
}

func roundTrip(t *testing.T, want *tensor.Tensor) {
	t.Helper()
	var file bytes.Buffer
	if err := Write(&file, want); err != nil {
		t.Fatal(err)
	}
	if want.DType != tensor.String && (file.Len()-len(want.Bytes))%64 != 0 {
		t.Errorf("the elements of %s are not aligned", want.Describe())
	}
	if got, err := Read(&file, 1<<30); err != nil || !tensor.Identical(got, want) {
		t.Errorf("wrote %v, and read %v, %v", want, got, err)
	}
}

func TestRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for d := tensor.Bool; d < tensor.String; d++ {
		for _, shape := range [][]int{nil, {0}, {5}, {2, 1, 3}} {
			x := tensor.New(d, shape...)
			for i := range x.Len() {
				x.SetInt(i, r.Int64N(100))
				if d == tensor.Bool {
					x.SetFloat(i, float64(i%2))
				}
			}
			roundTrip(t, x)
		}
	}
	roundTrip(t, tensor.Of([]string{"", "a\x00b", "é"}, 3))
}

func FuzzReadArchive(f *testing.F) {
	for _, data := range readable {
		f.Add(data)
		f.Add(zipped(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		arrays, _ := ReadArchive(data, 1<<16)
		for _, a := range arrays {
			roundTrip(t, a.Tensor)
		}
	})
}
