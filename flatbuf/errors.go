package flatbuf

import (
	"fmt"
	"strconv"
)

// failure carries an error up through a recursive reader or writer.
type failure struct{ error }

// catch, deferred, turns a failure into its error.
func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case failure:
		*err = r.error
	default:
		panic(r)
	}
}

// trail is the way from the root to the field being worked on.
type trail []step

type step struct {
	name  string
	index int // -1 outside a vector
}

func (t *trail) push(name string) { *t = append(*t, step{name, -1}) }
func (t *trail) pop()             { *t = (*t)[:len(*t)-1] }
func (t *trail) at(index int)     { (*t)[len(*t)-1].index = index }

func (t *trail) String() string {
	if len(*t) == 0 {
		return "the root table"
	}
	var b []byte
	for _, s := range *t {
		b = append(append(b, '.'), s.name...)
		if s.index >= 0 {
			b = append(strconv.AppendInt(append(b, '['), int64(s.index), 10), ']')
		}
	}
	return string(b[1:])
}

func (t *trail) failf(format string, args ...any) {
	panic(failure{fmt.Errorf("%v: %w", t, fmt.Errorf(format, args...))})
}
