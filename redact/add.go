package redact

import (
	"context"
	"errors"
	"fmt"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/words"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/match"
	"devtool/redact/internal/patterns"
)

// Pattern is a new entry for a patterns file.
type Pattern = patterns.Entry

// Added says where a pattern went, and how much it matches today.
type Added struct {
	File           string // "" when it was not saved
	Tried          bool   // on a repository's working files
	Matches, Files int
	// TooBroad is why the pattern looks far too broad, or "".
	TooBroad string
}

// Add saves a pattern in this repository's patterns file, or with everywhere in the user's.
func (r *Redactor) Add(ctx context.Context, alias string, pattern Pattern, everywhere bool) (added Added, err error) {
	rule, err := pattern.Rule(alias)
	if err != nil {
		return added, fmt.Errorf("pattern %q: %w", alias, err)
	}
	source := patterns.Source{Path: userPatternsFile()}
	switch {
	case everywhere && source.Path == "":
		return added, errors.New("there is no home folder to keep the pattern in")
	case !everywhere && r.repo == nil:
		return added, errs.Errorf("not inside a git repository").WithHint("pass --global to use the pattern in every repository")
	case !everywhere:
		// The main worktree's file serves all of them, and outlives them.
		main, err := r.repo.MainRoot(ctx)
		if err == nil && r.repo.Root != "" {
			err = excludeLocalFiles(r.repo)
		}
		if err != nil {
			return added, err
		}
		source = patternsOf(main, r.repo.CommonDir)
	}
	name := r.display(source.Path)
	if _, err := source.Recover(); err != nil {
		return added, err
	}
	if err := patterns.Add(source.Path, name, alias, pattern); err != nil {
		return added, err
	}
	added.File = name
	if _, err := source.Load(ctx, name); err != nil { // for its copy
		return added, err
	}
	if r.repo != nil && r.repo.Root != "" {
		err = r.try(ctx, rule, &added)
	}
	return added, err
}

// Trying returns a Redactor with one pattern and nothing else, for Filter.
func Trying(source string) (*Redactor, error) {
	rule, err := Pattern{Pattern: source}.Rule("pattern")
	if err != nil {
		return nil, fmt.Errorf("the pattern: %w", err)
	}
	return (&Redactor{config: &config.Config{}}).withOnly(rule), nil
}

func (r *Redactor) withOnly(rule *match.Rule) *Redactor {
	only := []*match.Rule{rule}
	return &Redactor{
		repo: r.repo, root: r.root, dir: r.dir, config: r.config, allowed: r.allowed,
		rules: only, set: setOf(only), own: 1,
	}
}

// A person's secrets are few, so a pattern that reaches these is most likely a slip.
const (
	manyValues   = 50
	manyMatches  = 500
	severalFiles = 10 // in fewer, a share of the files means little
)

// try counts what one rule matches in the working files.
func (r *Redactor) try(ctx context.Context, rule *match.Rule, added *Added) error {
	alone := r.withOnly(rule)
	values, lockFile := map[secret]bool{}, ""
	result, err := alone.scanFiles(ctx, nil, oneAtATime(func(_ *worker, file diskFile, found inventory) error {
		if found.empty() {
			return nil
		}
		added.Matches += found.total()
		added.Files++
		for _, o := range found.listed {
			values[o.secret] = true
		}
		if filekind.IsLockFile(file.path) {
			lockFile = file.path
		}
		return nil
	}))
	added.Tried = err == nil
	const ordinary = "the quick brown fox, 12 of 100 items (see README.md)\nfunc main() { return x + 1 }\n"
	switch {
	case len(alone.set().NewScanner().Find("", []byte(ordinary))) > 0:
		added.TooBroad = "it matches everyday words or numbers"
	case lockFile != "":
		added.TooBroad = "it matches in " + lockFile + ", so commits that change that file will be stopped"
	case len(values) >= manyValues || added.Matches >= manyMatches:
		added.TooBroad = "it matches " + words.Count(len(values), "different value") + " in many places"
	case added.Files >= severalFiles && added.Files*4 > result.Files:
		added.TooBroad = "it matches in more than a quarter of the files"
	}
	return err
}
