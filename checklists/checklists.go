// Package checklists holds two linters and the checklists that they follow:
// what a removal left behind, and whether how-to guides have the agreed shape.
// CheckRemoval and CheckGuides run them on a folder, with the settings in force there.
package checklists

import (
	"cmp"
	"context"
	"strings"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/report"
	"devtool/internal/words"
)

// Finding is one thing that a linter found. Its Severity is "error" or "warning".
type Finding = report.Finding

// Change says what CheckRemoval compares. The zero value compares the working
// tree with the commit at which its branch left the default one.
type Change struct {
	Base   string   // a revision; the comparison starts at its merge base with Head
	Head   string   // a revision; "" for the working tree
	Staged bool     // without a Head: the index instead
	Names  []string // of things that count as removed, besides those that are inferred
	// Mask hides the secrets in a line before it is quoted. A redact.Redactor's Mask method fits.
	Mask func(text string) string
}

// CheckRemoval runs the removal checklist on a change in dir's repository.
func CheckRemoval(ctx context.Context, dir string, change Change) (*RemovalReport, error) {
	repo, cfg, err := config.OpenProject(ctx, dir)
	if err != nil {
		return nil, err
	}
	base, head, err := ResolveRange(ctx, repo, change.Base, change.Head)
	if err != nil {
		return nil, err
	}
	options := RemovalOptions{Base: base, Head: head, Staged: change.Staged, Names: change.Names, Config: cfg.Checklist, Mask: change.Mask}
	return Removal(ctx, repo, options)
}

// CheckGuides runs the guide checklist on the folder that checklist.guides_dir
// names in dir's repository, or below dir itself when that is in none.
func CheckGuides(ctx context.Context, dir string) (*GuideReport, error) {
	repo, cfg, err := config.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	root := dir
	if repo != nil {
		root = cmp.Or(repo.Root, dir) // a bare repository has no root
	}
	return GuidesContext(ctx, GuideOptions{Root: root, Config: cfg.Checklist})
}

// severityOff is the setting that drops an item from its checklist.
const severityOff = "off"

func unknownItem(table, name string, builtIn []string, needed string) error {
	err := errs.Errorf("[checklist.%s.%s] is not a built-in item, and has no %s", table, name, needed)
	if nearest := words.Nearest(name, builtIn); nearest != "" {
		return err.WithHint("did you mean %q?", nearest)
	}
	return err.WithHint("give it %s, or name one of %s", needed, strings.Join(builtIn, ", "))
}
