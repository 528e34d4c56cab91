package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/tflmodel"
	"github.com/assay/assay/tool"
)

const dumpHelp = `Usage: assay dump MODEL [OPTIONS]

Verifies a flatbuffer and prints it as JSON that loses nothing. "assay pack"
and flatc read it back. MODEL may be - for standard input.

Example:
  assay dump model.tflite -o model.json`

func dump(_ context.Context, env *tool.Env) int { return dumpAs(env, false) }

func flatbufferToString(_ context.Context, env *tool.Env) int { return dumpAs(env, true) }

func dumpAs(env *tool.Env, upstream bool) int {
	flags := tool.NewFlags(dumpHelp)
	text := flags.Bool("text", upstream, "print as flatbuffer_to_string does, with rounded floats")
	schemaFlags := flatbuf.DeclareSchemaFlags(flags)
	output := flags.String("o", "-", "write to this `file`")
	if upstream {
		flags.BadUsage = tool.ExitFailed
	}
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	if len(flags.Rest) != 1 {
		return env.Failf(flags.BadUsage, "expected one file, but got %d (see --help)", len(flags.Rest))
	}
	name := flags.Rest[0]
	schema, data, err := readWithSchema(env, schemaFlags, name)
	if err != nil {
		return env.Failf(flags.BadUsage, "%v", err)
	}
	decode, write := tflmodel.Decode, (*flatbuf.Document).WriteJSON
	if *text {
		decode, write = flatbuf.Decode, (*flatbuf.Document).WriteText
	}
	doc, err := decode(schema, data)
	if err != nil {
		if upstream {
			fmt.Fprintln(env.Stderr, "Verification failed.")
		}
		return env.Failf(flags.BadUsage, "%s: %v", name, err)
	}
	warnOfUnknownFields(env, name, doc.Unknown)
	if err := env.Stream(*output, func(w io.Writer) error { return write(doc, w) }); err != nil {
		return env.Failf(flags.BadUsage, "%v", err)
	}
	return tool.ExitOK
}

func warnOfUnknownFields(env *tool.Env, name string, paths []string) {
	const shown = 10
	for _, path := range paths[:min(len(paths), shown)] {
		fmt.Fprintf(env.Stderr, "%s: warning: %s: %s is not in the schema, and is left out\n", env.Name(), name, path)
	}
	if len(paths) > shown {
		fmt.Fprintf(env.Stderr, "%s: warning: %s: so are more fields\n", env.Name(), name)
	}
}

// readWithSchema reads a file and its schema, which is TFLite's unless the flags name another.
func readWithSchema(env *tool.Env, schemaFlags *flatbuf.SchemaFlags, name string) (schema *flatbuf.Schema, data []byte, err error) {
	if schema, err = schemaFlags.Read(env); err != nil {
		return nil, nil, err
	}
	data, err = env.ReadFile(name)
	return cmp.Or(schema, tflmodel.Schema), data, err
}

const packHelp = `Usage: assay pack JSON -o MODEL [OPTIONS]

Turns JSON from "assay dump" or from flatc into a flatbuffer. Either file may
be - for a standard stream.

Example:
  assay pack model.json -o model.tflite`

func pack(_ context.Context, env *tool.Env) int {
	flags := tool.NewFlags(packHelp)
	schemaFlags := flatbuf.DeclareSchemaFlags(flags)
	output := flags.String("o", "", "write to this `file`")
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	if len(flags.Rest) != 1 || *output == "" {
		return env.Failf(tool.ExitUsage, "expected one JSON file and -o MODEL (see --help)")
	}
	if err := packFile(env, schemaFlags, flags.Rest[0], *output); err != nil {
		return env.Failf(tool.ExitUsage, "%v", err)
	}
	return tool.ExitOK
}

const jsonToFlatbufferHelp = `Usage: json_to_flatbuffer SCHEMA JSON

Writes the flatbuffer that a JSON file describes to standard output.

Example:
  json_to_flatbuffer schema.fbs model.json > model.tflite`

func jsonToFlatbuffer(_ context.Context, env *tool.Env) int {
	flags := tool.NewFlags(jsonToFlatbufferHelp)
	flags.BadUsage = tool.ExitFailed
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	if len(flags.Rest) != 2 {
		return env.Failf(tool.ExitFailed, "expected a schema and a JSON file (see --help)")
	}
	if err := packFile(env, &flatbuf.SchemaFlags{File: flags.Rest[0]}, flags.Rest[1], "-"); err != nil {
		return env.Failf(tool.ExitFailed, "%v", err)
	}
	return tool.ExitOK
}

func packFile(env *tool.Env, schemaFlags *flatbuf.SchemaFlags, name, output string) error {
	schema, src, err := readWithSchema(env, schemaFlags, name)
	if err != nil {
		return err
	}
	doc, err := flatbuf.ParseJSON(schema, name, src)
	if err != nil {
		return err
	}
	data, err := tflmodel.Encode(doc)
	switch {
	case errors.Is(err, flatbuf.ErrDigest):
		return fmt.Errorf("%s: %w; a golden file can be packed only if it was written with --full", name, err)
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	}
	return env.WriteFile(output, data)
}
