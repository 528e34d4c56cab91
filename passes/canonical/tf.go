package canonical

import "github.com/assay/assay/passes/rewrite"

// TF is the rules for tf ops.
var TF = []rewrite.Rule{}
