package toy

import (
	"testing"

	"github.com/assay/assay/gotest"
)

func TestToy(t *testing.T) { gotest.Lit(t, "testdata", gotest.Tool("toy-opt", Opt.Main)) }
