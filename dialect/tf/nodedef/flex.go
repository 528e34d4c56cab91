package nodedef

import "github.com/assay/assay/flatbuf/flex"

// AsFlex returns the code and the options of the custom op by which TFLite's Flex delegate runs the node.
func (n Node) AsFlex() (code string, options []byte, err error) {
	data, err := n.Marshal()
	return "Flex" + n.Op, flex.Marshal([]any{n.Op, string(data)}), err
}
