// Package redact finds secrets and replaces them with placeholders: in what is
// staged, in messages, in working files and in unpublished history.
package redact

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/redact/internal/baseline"
	"devtool/redact/internal/gitleaks"
	"devtool/redact/internal/kept"
	"devtool/redact/internal/match"
	"devtool/redact/internal/rules"
)

// Redactor holds the rules and exemptions in force in one folder.
type Redactor struct {
	// Binary is the devtool program that git is to run as the filter of redacted
	// files. While it is "", their values are kept but no filter is set.
	Binary string
	// RedactLikely has likely secrets redacted like sure ones, whatever redact.likely says.
	RedactLikely bool

	repo   *git.Repo // nil outside a repository
	root   string    // findings name files from here
	dir    string    // relative paths start here
	config *config.Config

	rules []*match.Rule
	set   func() *match.Set
	own   int // how many of the rules, the first ones, are the person's own
	team  []*match.Rule

	// warnings are about the rules themselves, and go with every result.
	warnings []report.Finding

	// The team's exemptions never reach a person's own patterns.
	allowed, allowedByTeam git.PathSet
	gitleaks               *gitleaks.Config
	baseline               baseline.Baseline
	allowedValues          allowedValues

	// keptValues reads the store once. Code that changes it reads it anew.
	keptValues   func() (*kept.Values, error)
	redactedHere func() (map[string]bool, error) // the digests in the store

	maskWorkers sync.Pool // their buffers cost more than masking a line does

	done atomic.Int64
}

// Finding is one thing that was found. No field holds a matched secret.
type Finding = report.Finding

// Selection picks the commits of History and Fix.
type Selection = git.Selection

// Open loads the rules in force in dir, which need not be in a repository.
// Relative paths given to the Redactor start there.
func Open(ctx context.Context, dir string) (*Redactor, error) {
	repo, cfg, err := config.Open(ctx, cmp.Or(dir, "."))
	if err != nil {
		return nil, err
	}
	return New(ctx, repo, cfg)
}

// New is Open for a repository and settings that are loaded already. repo is nil
// outside a repository, and a nil cfg is loaded.
func New(ctx context.Context, repo *git.Repo, cfg *config.Config) (r *Redactor, err error) {
	if cfg == nil {
		if cfg, err = config.Load(ctx, repo); err != nil {
			return nil, err
		}
	}
	r = &Redactor{
		repo: repo, config: cfg,
		allowed: git.NewPathSet(cfg.Personal.Redact.AllowPaths), allowedByTeam: git.NewPathSet(cfg.Redact.AllowPaths),
	}
	if repo != nil {
		r.root = cmp.Or(repo.Root, repo.CommonDir)
	}
	if r.dir, err = filepath.Abs(cmp.Or(cfg.Dir, r.root, ".")); err != nil {
		return nil, err
	}
	r.root = cmp.Or(r.root, r.dir)
	if err := r.loadOwnRules(ctx); err != nil {
		return nil, err
	}
	if err := r.loadTeamRules(); err != nil {
		return nil, err
	}
	if err := r.openState(); err != nil {
		return nil, err
	}
	if r.gitleaks, err = r.loadGitleaks(); err != nil {
		return nil, err
	}
	if r.gitleaks != nil {
		r.rules = append(r.rules, r.gitleaks.Rules...)
	}
	if cfg.Redact.Builtin {
		r.rules = append(r.rules, rules.Builtin()...)
	}
	if r.baseline, err = r.loadBaseline(); err != nil {
		return nil, err
	}
	r.set = setOf(r.rules)
	if err := r.RequireRules(); err != nil {
		r.warnings = append(r.warnings, report.Finding{Rule: "no-rules", Severity: report.Warning, Message: err.Error(), Hint: errs.Hint(err)})
	}
	return r, r.checkDisabled()
}

// setOf builds the set at its first use.
func setOf(rules []*match.Rule) func() *match.Set {
	return sync.OnceValue(func() *match.Set { return match.NewSet(rules) })
}

// openState reads what this clone has allowed, and prepares to read what it has redacted.
func (r *Redactor) openState() (err error) {
	r.keptValues = sync.OnceValues(func() (*kept.Values, error) {
		if r.repo == nil {
			return &kept.Values{}, nil
		}
		return valueStore(r.repo).Load()
	})
	r.redactedHere = sync.OnceValues(func() (map[string]bool, error) {
		values, err := r.keptValues()
		if err != nil {
			return nil, err
		}
		return values.Digests()
	})
	if r.repo != nil {
		r.allowedValues, err = loadAllowed(r.repo)
	}
	return err
}

// RequireRules fails when no rule is in force: finding nothing would then prove nothing.
func (r *Redactor) RequireRules() error {
	if slices.ContainsFunc(r.rules, r.inForce) {
		return nil
	}
	return errs.Errorf("no rule is in force, so nothing was checked").
		WithHint("switch the built-in rules on with redact.builtin and redact.disable, or add a pattern; " +
			"`devtool config show` says where they are set")
}

func (r *Redactor) inForce(rule *match.Rule) bool {
	return rule.Own || rule.ID != "" && !slices.Contains(r.config.Redact.Disable, rule.ID)
}

// sourceOf says where a rule comes from.
func (r *Redactor) sourceOf(rule *match.Rule) string {
	switch {
	case rule.Own:
		return "own"
	case slices.Contains(r.team, rule):
		return "team"
	case r.gitleaks != nil && slices.Contains(r.gitleaks.Rules, rule):
		return "gitleaks"
	}
	return "built-in"
}

func (r *Redactor) checkDisabled() error {
	for _, id := range r.config.Redact.Disable {
		ids := []string{placeholderRule.ID}
		for _, rule := range slices.Concat(r.rules[r.own:], rules.Builtin()) {
			ids = append(ids, rule.ID)
		}
		if !slices.Contains(ids, id) {
			err := errs.Errorf("%s: redact.disable names %q, which is not a built-in rule", r.config.Origin("redact.disable"), id)
			if meant := words.Nearest(id, ids); meant != "" {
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

// Warnings says what is wrong with the rules themselves. Every result has these too.
func (r *Redactor) Warnings() []report.Finding { return r.warnings }

// Progress is how many files have been read so far. Any goroutine may ask.
func (r *Redactor) Progress() int { return int(r.done.Load()) }

// Rule describes one rule in force.
type Rule struct {
	ID          string `json:"id"`
	Source      string `json:"source"` // "own", "team", "gitleaks" or "built-in"
	Action      string `json:"action"` // "redact", "block" or "warn"
	Description string `json:"description"`
	// Tier is "sure", "likely" or "guess" for a built-in rule. A guess that can be likely is listed for both.
	Tier string `json:"tier,omitempty"`
	// Revoke is where a known provider's credential is revoked: an address, or words where there is no one address.
	Revoke string `json:"revoke,omitempty"`
}

// Rules lists the rules in force, a person's own first.
func (r *Redactor) Rules() []Rule {
	list := []Rule{}
	for _, rule := range r.rules {
		entry := Rule{rule.ID, r.sourceOf(rule), r.actionOf(rule).String(), rule.Description, r.tierOf(rule), rules.RevokePlace(rule)}
		if r.inForce(rule) && !slices.Contains(list, entry) {
			list = append(list, entry)
		}
	}
	return list
}

// requireRepo keeps work on commits from starting outside a repository.
func (r *Redactor) requireRepo() error {
	if r.repo == nil {
		return errs.Errorf("%w", git.ErrNoRepo).WithHint("change to one, or pass -C DIR")
	}
	return nil
}

func (r *Redactor) requireWorktree() error {
	if err := r.requireRepo(); err != nil {
		return err
	}
	return r.repo.RequireWorktree()
}

// absolute resolves a path that the caller gave.
func (r *Redactor) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(r.dir, path)
}
