package golden

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

const byteOrderMark = "\uFEFF"

// plain undoes what editors and version control do to a text file.
func plain(text []byte) []byte {
	text = bytes.ReplaceAll(bytes.TrimPrefix(text, []byte(byteOrderMark)), []byte("\r\n"), []byte("\n"))
	if len(text) > 0 && text[len(text)-1] != '\n' {
		text = append(text, '\n')
	}
	return text
}

// textLike returns data with the line ends, byte-order mark and last newline of the file it replaces.
func textLike(old, data []byte) []byte {
	if len(old) == 0 || isBinary(old) || isBinary(data) {
		return data
	}
	if data = plain(data); old[len(old)-1] != '\n' && !bytes.HasSuffix(data, []byte("\n\n")) && len(data) > 1 {
		data = data[:len(data)-1]
	}
	if bytes.Contains(old, []byte("\r\n")) {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	}
	if bytes.HasPrefix(old, []byte(byteOrderMark)) {
		data = append([]byte(byteOrderMark), data...)
	}
	return data
}

func (r *Report) compareText(got, golden File) {
	if bytes.Equal(got.Data, golden.Data) {
		return
	}
	if isBinary(got.Data) || isBinary(golden.Data) {
		at := 0
		for at < min(len(got.Data), len(golden.Data)) && got.Data[at] == golden.Data[at] {
			at++
		}
		r.Differences = []Difference{{Changed, "bytes", fmt.Sprintf("first differ at offset %d; %d bytes -> %d bytes", at, len(golden.Data), len(got.Data))}}
		r.Notes = []string{"the files are binary; to compare flatbuffers field by field, give their schema"}
	} else if d := diff.Diff(golden.Name, plain(golden.Data), got.Name, plain(got.Data)); d != nil {
		_, unified, _ := strings.Cut(string(d), "\n")
		r.Differences = []Difference{{Kind: Changed, Text: unified}}
	}
}
