package excerpt

import (
	"strings"
	"testing"
)

// Each line starts with the names of the functions whose excerpts keep it, or * for all.
const marked = `*|// RUN: opt %s | FileCheck %s
*|#map = affine_map<(d0) -> (d0)>
a|// CHECK-LABEL: func @a(
a|// CHECK: first
a|func.func @a(%x: i32,
a|    %y: i32)
a|    -> i32 attributes {s = "}"} {
a|  return %x : i32 // }
a|}
b|func.func @b() {
b|  call @c() : () -> ()
b|}
b|// CHECK-LABEL: b
*|
b|// CHECK: call
bc|func.func private @c()
*|// -----
d|// expected-error @+1 {{bad}}
d|func.func @d() {
d|  // CHECK: inside
d|}
`

func lines(keep func(mark string) bool) (text string) {
	for line := range strings.Lines(marked) {
		if mark, rest, _ := strings.Cut(line, "|"); keep(mark) {
			text += rest
		} else {
			text += "\n"
		}
	}
	return text
}

func TestFunction(t *testing.T) {
	whole := []byte(lines(func(string) bool { return true }))
	for _, name := range []string{"a", "b", "c", "d"} {
		want := lines(func(mark string) bool { return mark == "*" || strings.Contains(mark, name) })
		got := string(Function(whole, name))
		if name == "c" { // it has no check, and FileCheck needs one
			want = strings.TrimSuffix(want, "\n\n") + "// CHECK-NOT: " + placeholder + "\n\n"
		}
		if got != want {
			t.Errorf("@%s:\n%s\nwant:\n%s", name, got, want)
		}
	}
	if Function(whole, "map") != nil {
		t.Error("found a function that is not there")
	}
}

func FuzzFunction(f *testing.F) {
	f.Add(lines(func(string) bool { return true }))
	f.Fuzz(func(t *testing.T, text string) {
		if got := Function([]byte(text), "a"); got != nil && strings.Count(string(got), "\n") != strings.Count(text, "\n") {
			t.Fatal("line numbers moved")
		}
	})
}
