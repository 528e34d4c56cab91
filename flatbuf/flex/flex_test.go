package flex_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/assay/assay/flatbuf/flex"
)

func Example() {
	data := flex.Marshal(flex.Map{{Key: "size", Value: int64(3)}})
	fmt.Printf("%d\n", data)
	fmt.Println(flex.Unmarshal(data))
	// Output:
	// [115 105 122 101 0 1 6 1 1 1 3 4 2 36 1]
	// [{size 3}] <nil>
}

func sample() flex.Map {
	return flex.Map{
		{Key: "blob", Value: []byte{1, 2}},
		{Key: "ints", Value: flex.Typed{int64(-129), int64(math.MinInt64)}},
		{Key: "long", Value: strings.Repeat("x", 300)},
		{Key: "mixed", Value: []any{true, nil, 0.1, uint64(1 << 40), flex.Map{{Key: "ints", Value: 0.5}}}},
		{Key: "names", Value: flex.Typed{"a", "bc"}},
	}
}

func TestRoundTrip(t *testing.T) {
	if got, err := flex.Unmarshal(flex.Marshal(sample())); err != nil || !reflect.DeepEqual(got, sample()) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestCycleIsRefused(t *testing.T) {
	// A vector whose one element is itself.
	if _, err := flex.Unmarshal([]byte{1, 0, 10 << 2, 2, 10 << 2, 1}); err == nil {
		t.Error("no error")
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(flex.Marshal(sample()))
	f.Fuzz(func(t *testing.T, data []byte) {
		if v, err := flex.Unmarshal(data); err != nil && v != nil {
			t.Errorf("both %v and %v", v, err)
		}
	})
}
