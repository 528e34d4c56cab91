package flatbuf

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// ReadSchema parses a .fbs file and the files that it includes.
func ReadSchema(path string, includeDirs ...string) (*Schema, error) {
	src, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return ParseSchema(path, src, os.ReadFile, includeDirs...)
}

// ParseSchema parses the text of a .fbs file. Included files are sought beside
// the file that names them, beside this one, and in includeDirs, through read, which may be nil.
func ParseSchema(name string, src []byte, read func(path string) ([]byte, error), includeDirs ...string) (schema *Schema, err error) {
	defer catch(&err)
	s := &schemaSet{read: read, dirs: append([]string{filepath.Dir(name)}, includeDirs...), seen: map[string]bool{filepath.Clean(name): true}, named: map[string]*declaration{}}
	main := s.parseFile(name, src, 0)
	if main.root.name == "" {
		return nil, fmt.Errorf("%s: the schema has no root_type", name)
	}
	s.resolve()
	root := s.lookup(&main.root, main.root.name)
	if root.Kind != Table {
		main.root.at.failf("the root type %s is not a table", main.root.name)
	}
	return &Schema{Root: root.Object, Identifier: main.identifier}, nil
}

// schemaSet gathers the declarations of a file and those it includes.
type schemaSet struct {
	read         func(string) ([]byte, error)
	dirs         []string
	seen         map[string]bool
	named        map[string]*declaration
	declarations []*declaration
}

// item is a declaration, or a member of one, before the names in it are resolved.
type item struct {
	at         lexer
	namespace  string
	name       string
	typeName   string
	vector     bool
	length     int
	value      string // the text after "="
	attributes map[string]string
}

type declaration struct {
	item
	Type
	members []item
	laying  bool // a struct whose size is being worked out
}

type schemaFile struct {
	lexer
	namespace  string
	root       item
	identifier string
}

func (s *schemaSet) parseFile(name string, src []byte, depth int) *schemaFile {
	f := &schemaFile{}
	for f.open(name, src); f.token != endToken; {
		at := f.lexer
		switch word := f.takeText("a declaration"); word {
		case "table", "struct", "enum", "union":
			s.declare(f.declaration(word))
			continue
		case "rpc_service":
			for !f.accept('}') && f.token != endToken {
				f.next()
			}
			continue
		case "include":
			s.include(&f.lexer, depth+1)
		case "namespace":
			if f.namespace = ""; f.token != ';' {
				f.namespace = f.takeText("a namespace") + "."
			}
		case "root_type":
			f.root = f.item()
		case "file_identifier":
			if f.identifier = f.takeText("an identifier"); len(f.identifier) != 4 {
				at.failf("a file_identifier has 4 bytes")
			}
		case "attribute", "file_extension", "native_include":
			f.takeText("a name")
		default:
			at.unexpected("a declaration")
		}
		f.expect(';')
	}
	return f
}

func (s *schemaSet) include(l *lexer, depth int) {
	name := l.peekText("a file name")
	if depth > MaxDepth {
		l.failf("includes nest deeper than %d", MaxDepth)
	}
	for _, dir := range append([]string{filepath.Dir(l.name)}, s.dirs...) {
		path := filepath.Join(dir, name)
		if !s.seen[path] && s.read != nil {
			if src, err := s.read(path); err == nil {
				s.seen[path] = true
				s.parseFile(path, src, depth)
			}
		}
		if s.seen[path] {
			l.next()
			return
		}
	}
	l.failf("cannot read the included file %q", name)
}

func (s *schemaSet) declare(d *declaration) {
	if s.named[d.namespace+d.name] != nil {
		d.at.failf("%s is declared twice", d.name)
	}
	s.named[d.namespace+d.name] = d
	s.declarations = append(s.declarations, d)
}

// item starts an item at its name.
func (f *schemaFile) item() item {
	if f.token != wordToken || !isLetter(f.text[0]) {
		f.unexpected("a name")
	}
	it := item{at: f.lexer, namespace: f.namespace, name: strings.Clone(f.text)}
	f.next()
	return it
}

func (f *schemaFile) declaration(word string) *declaration {
	d := &declaration{item: f.item()}
	if word == "enum" {
		f.expect(':')
		d.typeName = f.takeText("an integer type")
	}
	f.itemEnd(&d.item)
	f.expect('{')
	if word == "enum" || word == "union" {
		d.Type = Type{Kind: Union, Enum: &Enum{Name: d.name}}
		if word == "enum" {
			if d.Kind = builtinKind(d.typeName); d.Kind < Int8 || d.Kind > Uint64 {
				d.at.failf("the type of enum %s is not an integer", d.name)
			}
		}
		f.each('}', func() { d.members = append(d.members, f.enumerator()) })
		return d
	}
	d.Type = Type{Kind: Table, Object: &Object{Name: d.name}}
	if word == "struct" {
		d.Kind = Struct
	}
	for !f.accept('}') {
		d.members = append(d.members, f.field())
	}
	return d
}

func (f *schemaFile) enumerator() item {
	it := f.item()
	it.typeName, it.name = it.name, strings.ReplaceAll(it.name, ".", "_")
	if f.accept(':') {
		it.typeName = f.takeText("a type")
	}
	f.itemEnd(&it)
	return it
}

func (f *schemaFile) field() item {
	it := f.item()
	f.expect(':')
	it.vector = f.accept('[')
	it.typeName = f.takeText("a type")
	if it.vector {
		if f.accept(':') {
			n, err := strconv.ParseUint(f.peekText("a length"), 0, 16)
			if it.length = int(n); err != nil || n == 0 {
				f.unexpected("a length from 1 to 65535")
			}
			f.next()
		}
		f.expect(']')
	}
	f.itemEnd(&it)
	f.expect(';')
	return it
}

// itemEnd reads "= value" and "(attributes)", if they are there.
func (f *schemaFile) itemEnd(it *item) {
	if f.accept('=') {
		if f.accept('[') {
			f.expect(']')
		} else {
			it.value = f.takeText("a value")
		}
	}
	if f.accept('(') {
		it.attributes = map[string]string{}
		f.each(')', func() {
			name, value := f.takeText("an attribute"), ""
			if f.accept(':') {
				value = f.takeText("a value")
			}
			it.attributes[name] = value
		})
	}
}
