package canonical

import "github.com/assay/assay/passes/rewrite"

// HLO is the rules for hlo ops.
var HLO = []rewrite.Rule{}
