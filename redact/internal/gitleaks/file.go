package gitleaks

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/textfile"
)

// maxChain is how many files may extend one another.
const maxChain = 8

// file is a configuration as written. Keys match in any letter case, as in gitleaks.
type file struct {
	Title, Description, MinVersion string

	Extend struct {
		Path          string
		UseDefault    bool
		DisabledRules []string
	}
	Rules      []ruleEntry
	Allowlist  *allowlistEntry
	Allowlists []allowlistEntry

	dropped []string // the ids of rules that were not inherited
}

type ruleEntry struct {
	ID, Description, Regex, Path string
	SecretGroup                  int
	Entropy                      float64
	Keywords, Tags               []string
	SkipReport                   bool
	Required                     []requiredEntry
	Allowlist                    *allowlistEntry
	Allowlists                   []allowlistEntry

	from string // the file
}

type requiredEntry struct {
	ID                         string
	WithinLines, WithinColumns *int
}

type allowlistEntry struct {
	Description, Condition, RegexTarget             string
	Commits, Paths, Regexes, Stopwords, TargetRules []string

	from string
}

// readChain reads the configuration with all that it extends, or returns nil.
func (c *Config) readChain(read Reader) (*file, error) {
	top, err := c.readFile(read, configName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	for chain, next := []string{configName}, top.Extend.Path; next != ""; {
		last, name := chain[len(chain)-1], filepath.Clean(next)
		if slices.Contains(chain, name) || len(chain) == maxChain {
			c.notef("%s: extend.path: %s is not read, as the files go round or are more than %d", last, next, maxChain)
			break
		}
		base, err := c.readFile(read, name)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, git.ErrOutside) {
			c.notef("%s: extend.path: %s is not read, as it is not a file inside the repository", last, next)
			break
		}
		if err != nil {
			return nil, err
		}
		top.inherit(base)
		chain, next = append(chain, name), base.Extend.Path
	}
	return top, nil
}

// isInside also refuses a link that leads out: a cloned repository is not trusted.
func isInside(root, name string) bool {
	dir, err := os.OpenRoot(root)
	if err != nil {
		return false
	}
	defer dir.Close()
	info, err := dir.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func readInside(root, name string) ([]byte, error) {
	path := filepath.Join(root, name)
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if !isInside(root, name) {
		return nil, errs.Errorf("%s is %w", name, git.ErrOutside).WithHint("make it a plain file, or remove it")
	}
	text, _, err := textfile.Read(path)
	return text, err
}

func (c *Config) readFile(read Reader, name string) (*file, error) {
	text, err := read(name)
	if err != nil {
		return nil, err
	}
	var f file
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&f)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			c.notef("%s:%d: %s is not understood, and has no effect", name, line, strings.Join(e.Key(), "."))
		}
	} else if broken, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := broken.Position()
		return nil, errs.Errorf("%s:%d: %s", name, line, strings.TrimPrefix(broken.Error(), "toml: ")).WithHint("mend the file")
	} else if err != nil {
		return nil, errs.Errorf("%s: %w", name, err).WithHint("mend the file")
	}
	f.Allowlists = gather(name, f.Allowlist, f.Allowlists)
	for i := range f.Rules {
		r := &f.Rules[i]
		r.from, r.Allowlists = name, gather(name, r.Allowlist, r.Allowlists)
	}
	return &f, nil
}

// gather joins the old single table and the new list.
func gather(from string, old *allowlistEntry, lists []allowlistEntry) []allowlistEntry {
	if old != nil {
		lists = append(lists, *old)
	}
	for i := range lists {
		lists[i].from = from
	}
	return lists
}

// inherit adds what f extends. Where both have a rule, what f sets wins.
func (f *file) inherit(base *file) {
	f.Allowlists = append(f.Allowlists, base.Allowlists...)
	for _, inherited := range base.Rules {
		i := slices.IndexFunc(f.Rules, func(r ruleEntry) bool { return r.ID == inherited.ID })
		switch {
		case slices.Contains(f.Extend.DisabledRules, inherited.ID):
			f.dropped = append(f.dropped, inherited.ID)
		case i < 0:
			f.Rules = append(f.Rules, inherited)
		default:
			f.Rules[i].inherit(inherited)
		}
	}
	f.Extend.DisabledRules = append(f.Extend.DisabledRules, base.Extend.DisabledRules...)
}

// inherit fills in what a rule leaves out from the one that it extends.
func (r *ruleEntry) inherit(base ruleEntry) {
	r.Description = cmp.Or(r.Description, base.Description)
	r.Regex = cmp.Or(r.Regex, base.Regex)
	r.Path = cmp.Or(r.Path, base.Path)
	r.SecretGroup = cmp.Or(r.SecretGroup, base.SecretGroup)
	r.Entropy = cmp.Or(r.Entropy, base.Entropy)
	r.Keywords = append(r.Keywords, base.Keywords...)
	r.Required = append(r.Required, base.Required...)
	r.Allowlists = append(r.Allowlists, base.Allowlists...)
}
