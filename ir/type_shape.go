package ir

import "slices"

// CompatibleShapes reports whether two types could have one shape at run time.
func CompatibleShapes(a, b *Type) bool {
	switch {
	case a.IsShaped() != b.IsShaped():
		return false
	case !a.Ranked() || !b.Ranked():
		return true
	}
	return compatibleDims(a.Shape, b.Shape)
}

func compatibleDims(a, b []int) bool {
	return slices.EqualFunc(a, b, func(d, e int) bool { return d == e || d == Dynamic || e == Dynamic })
}

// Refine returns a's elements in the shape that both types together make
// known, or nil if their shapes disagree.
func Refine(a, b *Type) *Type {
	switch {
	case !CompatibleShapes(a, b):
		return nil
	case a == b || a.Static() || !b.Ranked():
		return a
	}
	shape := make([]int, len(b.Shape))
	for i, d := range b.Shape {
		shape[i] = max(d, a.Dim(i))
	}
	return a.WithShape(shape...)
}

// Broadcast returns a's elements in the shape that a and b broadcast to, or nil if they do not.
func Broadcast(a, b *Type) *Type {
	switch {
	case a == b || !a.IsShaped() && !b.IsShaped():
		return a
	case a.Unranked || b.Unranked:
		return UnrankedTensor(a.Element())
	}
	shape, ok := BroadcastShapes(a.Shape, b.Shape)
	if !ok {
		return nil
	}
	return a.WithShape(shape...)
}

// BroadcastShapes returns the shape that two shapes, which may hold Dynamic, broadcast to.
func BroadcastShapes(a, b []int) ([]int, bool) {
	if len(a) < len(b) {
		a, b = b, a
	}
	shape := append([]int{}, a...)
	tail := shape[len(a)-len(b):]
	for i, e := range b {
		switch d := tail[i]; {
		case d == 1 || d == Dynamic && e != 1:
			tail[i] = e
		case d != e && e != 1 && e != Dynamic:
			return nil, false
		}
	}
	return shape, true
}
