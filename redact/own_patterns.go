package redact

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact/internal/match"
	"devtool/redact/internal/patterns"
)

// PatternsFile is where a repository's checkout keeps a person's own patterns.
const PatternsFile = ".ai-team/redacted.json"

func userPatternsFile() string {
	if dir := config.UserDir(); dir != "" {
		return filepath.Join(dir, filepath.Base(PatternsFile))
	}
	return ""
}

func isPatternsFile(path string) bool {
	return len(path) >= len(PatternsFile) && strings.HasSuffix("/"+strings.ToLower(path), "/"+PatternsFile)
}

// patternsOf is a worktree's patterns file, with its copy in that worktree's git folder.
func patternsOf(root, gitDir string) patterns.Source {
	return patterns.Source{Path: filepath.Join(root, PatternsFile), Copy: filepath.Join(gitDir, "devtool", "patterns.json")}
}

// patternSources lists this worktree's file and the main worktree's, and then
// those of any checkout that this is a submodule of.
func patternSources(ctx context.Context, repo *git.Repo) (sources []patterns.Source, err error) {
	for repo != nil {
		main, err := repo.MainRoot(ctx)
		if err != nil {
			return nil, err
		}
		if repo.GitDir != repo.CommonDir && repo.Root != "" {
			sources = append(sources, patternsOf(repo.Root, repo.GitDir))
		}
		sources = append(sources, patternsOf(main, repo.CommonDir))
		if repo, err = repo.Superproject(ctx); err != nil {
			return nil, err
		}
	}
	return sources, nil
}

func (r *Redactor) loadOwnRules(ctx context.Context) error {
	sources, err := patternSources(ctx, r.repo)
	if err != nil {
		return err
	}
	if r.repo == nil {
		sources = append(sources, patterns.Source{Path: filepath.Join(r.root, PatternsFile)})
	}
	if file := userPatternsFile(); file != "" {
		sources = append(sources, patterns.Source{Path: file})
	}
	for _, source := range sources {
		loaded, err := source.Load(ctx, r.display(source.Path))
		if err != nil {
			return err
		}
		if loaded.FromCopy {
			r.warnOfCopy(r.display(source.Path), len(loaded.Rules))
		}
		r.rules = append(r.rules, loaded.Rules...)
	}
	configured, err := r.configuredRules(r.config.Personal.Redact.Patterns)
	r.rules = append(r.rules, configured...)
	r.own = len(r.rules)
	return err
}

func (r *Redactor) warnOfCopy(name string, rules int) {
	r.warnings = append(r.warnings, report.Finding{
		Rule: patternsFileRule, Severity: report.Warning, File: name,
		Message: fmt.Sprintf("is gone, so the copy from when devtool last ran is in force (patterns: %d)", rules),
		Hint:    "`devtool init` puts the file back; to drop your patterns, empty it",
	})
}

// loadTeamRules reads the patterns that only the team's file has. They are
// treated as built-in rules are, since everyone's commits meet them.
func (r *Redactor) loadTeamRules() (err error) {
	shared := maps.Clone(r.config.Redact.Patterns)
	maps.DeleteFunc(shared, func(alias string, _ config.RedactPattern) bool {
		_, personal := r.config.Personal.Redact.Patterns[alias]
		return personal
	})
	r.team, err = r.configuredRules(shared)
	for _, rule := range r.team {
		scoped := rule.Applies
		rule.Own = false
		rule.Applies = func(path string) bool { // a literal would match its own definition
			return path != config.TeamFile && (scoped == nil || scoped(path))
		}
		if rule.Description == "" {
			rule.Description = "matches the team's pattern"
		}
	}
	r.rules = append(r.rules, r.team...)
	return err
}

func (r *Redactor) configuredRules(configured map[string]config.RedactPattern) (rules []*match.Rule, err error) {
	for _, alias := range slices.Sorted(maps.Keys(configured)) {
		rule, err := Pattern(configured[alias]).Rule(alias)
		if err != nil {
			return nil, fmt.Errorf("%s: pattern %q: %w", r.config.PatternOrigin(alias), alias, err)
		}
		rules = append(rules, rule)
	}
	return rules, nil
}
