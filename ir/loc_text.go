package ir

import "strconv"

// AppendTo appends loc(...), which makes a Location an [Attr].
func (l *Location) AppendTo(b []byte) []byte {
	return append(l.AppendContent(append(b, "loc("...), nil), ')')
}

// AppendContent appends what stands within loc(...). If part is not nil, it appends the locations within l.
func (l *Location) AppendContent(b []byte, part func([]byte, *Location) []byte) []byte {
	if part == nil {
		part = func(b []byte, l *Location) []byte { return l.AppendContent(b, nil) }
	}
	switch l.Kind {
	case FileLocation:
		return l.appendRange(AppendString(b, l.Name))
	case NameLocation:
		if b = AppendString(b, l.Name); len(l.Parts) == 0 || l.Parts[0].Kind == UnknownLocation {
			return b
		}
		return append(part(append(b, '('), l.Parts[0]), ')')
	case CallSiteLocation:
		b = append(part(append(b, "callsite("...), l.Parts[0]), " at "...)
		return append(part(b, l.Parts[1]), ')')
	case FusedLocation:
		if b = append(b, "fused"...); l.Metadata != nil {
			b = append(l.Metadata.AppendTo(append(b, '<')), '>')
		}
		b = append(b, '[')
		for i, p := range l.Parts {
			b = part(appendComma(b, i), p)
		}
		return append(b, ']')
	}
	return append(b, "unknown"...)
}

func (l *Location) appendRange(b []byte) []byte {
	number := func(prefix string, n int) { b = strconv.AppendInt(append(b, prefix...), int64(n), 10) }
	number(":", l.Line)
	number(":", l.Column)
	switch {
	case l.EndLine != 0 && l.EndLine != l.Line:
		number(" to ", l.EndLine)
		number(":", l.EndColumn)
	case l.EndColumn != 0 && l.EndColumn != l.Column:
		number(" to :", l.EndColumn)
	}
	return b
}
