// Package redact finds secrets and replaces them with placeholders: in what is
// staged, in messages, in working files and in unpublished history.
package redact

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/ui"
	"devtool/redact/internal/baseline"
	"devtool/redact/internal/gitleaks"
	"devtool/redact/internal/match"
	"devtool/redact/internal/patterns"
	"devtool/redact/internal/rules"
)

// PatternsFile is where a repository's checkout keeps a person's own patterns.
const PatternsFile = ".ai-team/redacted.json"

// Redactor holds the rules and exemptions in force in one folder.
type Redactor struct {
	repo   *git.Repo // nil outside a repository
	root   string
	config *config.Config

	rules []*match.Rule
	set   *match.Set
	own   int // how many of the rules, the first ones, are the person's own

	// The team's exemptions never reach a person's own patterns.
	allowed, allowedByTeam git.PathSet
	gitleaks               *gitleaks.Config
	baseline               baseline.Baseline

	done atomic.Int64
}

// New loads the rules for repo or, when that is nil, for the current folder.
func New(ctx context.Context, repo *git.Repo, cfg *config.Config) (r *Redactor, err error) {
	r = &Redactor{
		repo: repo, config: cfg,
		allowed: git.NewPathSet(cfg.Personal.Redact.AllowPaths), allowedByTeam: git.NewPathSet(cfg.Redact.AllowPaths),
	}
	if repo == nil {
		r.root, err = os.Getwd()
	} else if r.root = repo.Root; r.root == "" {
		r.root = repo.CommonDir
	}
	if err != nil {
		return nil, err
	}
	if err := r.loadOwnRules(ctx); err != nil {
		return nil, err
	}
	if r.gitleaks, err = gitleaks.Load(r.root); err != nil {
		return nil, err
	}
	if r.gitleaks != nil {
		r.rules = append(r.rules, r.gitleaks.Rules...)
	}
	if cfg.Redact.Builtin {
		r.rules = append(r.rules, rules.Builtin()...)
	}
	if r.baseline, err = baseline.Load(r.baselinePath()); err != nil {
		return nil, err
	}
	r.set = match.NewSet(r.rules)
	return r, r.checkDisabled()
}

// loadOwnRules reads this worktree's patterns, the main worktree's, and the user's.
func (r *Redactor) loadOwnRules(ctx context.Context) error {
	files := []string{filepath.Join(r.root, PatternsFile)}
	if r.repo != nil {
		main, err := r.repo.MainRoot(ctx)
		if err != nil {
			return err
		}
		files = append(files, filepath.Join(main, PatternsFile))
	}
	if file := userPatternsFile(); file != "" {
		files = append(files, file)
	}
	for _, file := range slices.Compact(files) {
		own, err := patterns.Load(file, r.display(file))
		if err != nil {
			return err
		}
		r.rules = append(r.rules, own...)
	}
	r.own = len(r.rules)
	return nil
}

func userPatternsFile() string {
	if dir := config.UserDir(); dir != "" {
		return filepath.Join(dir, filepath.Base(PatternsFile))
	}
	return ""
}

func isPatternsFile(path string) bool {
	return len(path) >= len(PatternsFile) && strings.HasSuffix("/"+strings.ToLower(path), "/"+PatternsFile)
}

func (r *Redactor) checkDisabled() error {
	for _, id := range r.config.Redact.Disable {
		var known []string
		for _, rule := range slices.Concat(r.rules[r.own:], rules.Builtin()) {
			known = append(known, rule.ID)
		}
		if !slices.Contains(known, id) {
			err := ui.Errorf("%s: redact.disable names %q, which is not a built-in rule", r.config.Origin("redact.disable"), id)
			if meant := ui.Nearest(id, known); meant != "" {
				return err.WithHint("did you mean %q?", meant)
			}
			return err.WithHint("see `devtool redact rules`")
		}
	}
	return nil
}

func (r *Redactor) display(path string) string { return (&git.Repo{Root: r.root}).Display(path) }

// Notes names what was not understood in the repository's gitleaks files.
func (r *Redactor) Notes() []string {
	if r.gitleaks == nil {
		return nil
	}
	return r.gitleaks.Notes
}

// Progress is how many files have been read so far. Any goroutine may ask.
func (r *Redactor) Progress() int { return int(r.done.Load()) }

// Rule describes one rule in force.
type Rule struct {
	ID          string `json:"id"`
	Source      string `json:"source"` // "own", "gitleaks" or "built-in"
	Action      string `json:"action"` // "redact", "block" or "warn"
	Description string `json:"description"`
}

// Rules lists the rules in force, a person's own first.
func (r *Redactor) Rules() []Rule {
	list := []Rule{}
	for _, rule := range r.rules {
		source := "built-in"
		switch {
		case rule.Own:
			source = "own"
		case rule.ID == "" || slices.Contains(r.config.Redact.Disable, rule.ID):
			continue
		case r.gitleaks != nil && slices.Contains(r.gitleaks.Rules, rule):
			source = "gitleaks"
		}
		if entry := (Rule{rule.ID, source, rule.Action.String(), rule.Description}); !slices.Contains(list, entry) {
			list = append(list, entry)
		}
	}
	return list
}
