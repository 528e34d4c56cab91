package tool

import (
	"bytes"
	"io"
)

// Stream is [Env.WriteFile] for output that is made piece by piece. If write fails, a file stays as it was.
func (e *Env) Stream(name string, write func(io.Writer) error) error {
	if name == "-" {
		return write(e.Stdout)
	}
	var b bytes.Buffer
	if err := write(&b); err != nil {
		return err
	}
	return e.WriteFile(name, b.Bytes())
}
