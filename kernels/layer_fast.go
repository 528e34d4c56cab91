package kernels

import "github.com/assay/assay/kernels/internal/grid"

func (l *layer) multiplyFast([]grid.Product, int) bool  { return false }
func (l *layer) depthwiseFast([]grid.Stencil, int) bool { return false }
