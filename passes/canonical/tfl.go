package canonical

import "github.com/assay/assay/passes/rewrite"

// TFL is the rules for tfl ops.
var TFL = []rewrite.Rule{}
