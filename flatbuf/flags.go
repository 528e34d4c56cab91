package flatbuf

import "github.com/assay/assay/tool"

// SchemaFlags are the options that give a command a schema.
type SchemaFlags struct {
	File        string
	IncludeDirs []string
}

// DeclareSchemaFlags declares --schema and -I.
func DeclareSchemaFlags(flags *tool.Flags) *SchemaFlags {
	s := &SchemaFlags{}
	flags.StringVar(&s.File, "schema", "", "read the schema from this .fbs `file`, in place of TFLite's")
	flags.Strings(&s.IncludeDirs, "I", "look for included schemas in this `directory` too")
	return s
}

// Read returns the schema, or nil if none was given.
func (s *SchemaFlags) Read(env *tool.Env) (*Schema, error) {
	if s.File == "" {
		return nil, nil
	}
	var dirs []string
	for _, dir := range s.IncludeDirs {
		dirs = append(dirs, env.Path(dir))
	}
	return ReadSchema(env.Path(s.File), dirs...)
}
