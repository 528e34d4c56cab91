package lit

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/assay/assay/tool"
)

// keepScratch is how long the temporary files of failed tests stay.
const keepScratch = 3 * 24 * time.Hour

// scratch is a run's own temporary folder, made when first needed. Two runs at
// once share no %t, and no test finds a file that an earlier run left.
type scratch struct {
	once  sync.Once
	dir   string
	err   error
	count atomic.Int64
}

func (r *Runner) defaultCacheDir() string {
	for _, name := range []string{"TEST_TMPDIR", "XDG_CACHE_HOME"} {
		if dir := r.getenv(name); filepath.IsAbs(dir) {
			return filepath.Join(dir, "assay")
		}
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "assay")
	}
	return ""
}

func (r *Runner) scratchRoot() (string, error) {
	s := &r.scratch
	s.once.Do(func() {
		parent := filepath.Join(r.CacheDir, "tmp")
		if r.CacheDir != "" && os.MkdirAll(parent, 0o777) == nil {
			pruneScratch(parent)
			if s.dir, s.err = os.MkdirTemp(parent, scratchPrefix); s.err == nil {
				return
			}
		}
		s.dir, s.err = os.MkdirTemp("", "assay-") // a sandbox may have no home to write in
	})
	return s.dir, s.err
}

const scratchPrefix = "run-"

func pruneScratch(parent string) {
	entries, _ := os.ReadDir(parent) // pruning is a courtesy, and may fail
	for _, e := range entries {
		if info, err := e.Info(); err == nil && strings.HasPrefix(e.Name(), scratchPrefix) && time.Since(info.ModTime()) > keepScratch {
			_ = os.RemoveAll(filepath.Join(parent, e.Name()))
		}
	}
}

// clean removes the folder unless a test left files in it.
func (s *scratch) clean() {
	if s.dir != "" {
		_ = os.RemoveAll(filepath.Join(s.dir, linksFolder))
		_ = os.Remove(s.dir)
	}
}

// scratchDir returns an empty folder that belongs to this run of the test.
func (t *testRun) scratchDir() (string, error) {
	if t.scratch != "" {
		return t.scratch, nil
	}
	root, err := t.Runner.scratchRoot()
	if err != nil {
		return "", err
	}
	t.scratch = filepath.Join(root, strconv.FormatInt(t.Runner.scratch.count.Add(1), 10))
	return t.scratch, os.Mkdir(t.scratch, 0o777)
}

const (
	linksFolder    = "bin"
	compilerFolder = "compiler" // within linksFolder
)

// makeLinks returns a folder in which each tool is a program, for bash and for
// Python configs. The shell knows paths in it for the tools themselves.
func (r *Runner) makeLinks() (string, error) {
	root, err := r.scratchRoot()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, linksFolder)
	if err := os.MkdirAll(filepath.Join(dir, compilerFolder), 0o777); err != nil || r.Executable == "" {
		return dir, err
	}
	for folder, tools := range map[string]map[string]tool.Func{"": r.Tools, compilerFolder: r.Compiler} {
		for name := range tools {
			// Windows lets few users make links. Only bash misses them.
			if err := os.Symlink(r.Executable, filepath.Join(dir, folder, name)); err != nil && runtime.GOOS != "windows" {
				return "", err
			}
		}
	}
	return dir, nil
}

// IsTemporary reports whether a path is in the folder that the run made for %t.
func (r *Runner) IsTemporary(path string) bool {
	root, err := r.scratchRoot()
	return err == nil && strings.HasPrefix(path, root+string(filepath.Separator))
}
