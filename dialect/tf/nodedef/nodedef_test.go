package nodedef

import (
	"strings"
	"testing"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
)

func TestEveryDefaultCanBeWritten(t *testing.T) {
	_, lines, _ := strings.Cut(registry, "\n")
	for line := range strings.Lines(lines) {
		a, err := irparse.ParseAttr(line[strings.IndexByte(line, '{'):], ir.Dialects{tf.TypeDialect})
		if err == nil {
			_, err = Node{Attrs: a.(ir.Dict)}.Marshal()
		}
		if err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
}
