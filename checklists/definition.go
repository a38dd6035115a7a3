// Package checklists holds two linters and the checklists that they follow:
// what a removal left behind, and whether how-to guides have the agreed shape.
package checklists

import (
	"cmp"
	_ "embed"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"devtool/checklists/internal/outline"
	"devtool/checklists/internal/removal"
	"devtool/internal/changelogs"
	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/words"
)

//go:embed removal.toml
var removalTOML string

const severityOff = "off"

// removalList is the built-in checklist with a team's changes.
type removalList struct {
	History, Foreign, Samples []string
	Items                     []*removalItem `toml:"item"`

	allowed pathSet
	roles   []roleRule
	known   sync.Map // roles by path
}

type removalItem struct {
	Name string
	config.RemovalItem

	custom bool
	paths  pathSet // built in and added
	added  pathSet
	taken  pathSet // taken away with "!"
}

type roleRule struct {
	paths pathSet
	role  removal.Role
}

// pathSet ignores letter case, as README and readme are one convention.
type pathSet struct {
	git.PathSet
	needles []string // a path that matches holds one; looking for them first is far cheaper
}

func newPathSet(patterns ...[]string) pathSet {
	all := slices.Concat(patterns...)
	needles := make([]string, len(all))
	for i := range all {
		all[i] = strings.ToLower(strings.TrimSpace(all[i]))
		literal, _, _ := strings.Cut(strings.TrimPrefix(all[i], "./"), "[")
		for _, part := range strings.FieldsFunc(literal, func(r rune) bool { return strings.ContainsRune(`*?/!\`, r) }) {
			if len(part) > len(needles[i]) {
				needles[i] = part
			}
		}
	}
	return pathSet{git.NewPathSet(all), needles}
}

func (s pathSet) has(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(s.needles, func(needle string) bool { return strings.Contains(name, needle) }) && s.Has(name)
}

func loadRemovalList(cfg config.Checklist) (*removalList, error) {
	list := &removalList{allowed: newPathSet(cfg.Allow)}
	if err := toml.Unmarshal([]byte(removalTOML), list); err != nil {
		return nil, err
	}
	list.item("changelog").Paths = changelogs.Patterns()
	var names []string
	for _, item := range list.Items {
		names = append(names, item.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(cfg.Removal)) {
		if list.item(name) != nil {
			continue
		}
		if len(cfg.Removal[name].Paths) == 0 {
			return nil, unknownItem("removal", name, names, "paths")
		}
		list.Items = append(list.Items, &removalItem{Name: name, custom: true})
	}
	for _, item := range list.Items {
		item.apply(cfg.Removal[item.Name])
	}
	for name, role := range map[string]removal.Role{"tests": removal.Test, "mocks": removal.Mock, "wiring": removal.Wiring, "settings": removal.Data, "docs": removal.Doc} {
		list.roles = append(list.roles, roleRule{list.item(name).added, role})
	}
	slices.SortFunc(list.roles, func(a, b roleRule) int { return cmp.Compare(a.role, b.role) })
	list.roles = append(list.roles,
		roleRule{list.item("source").added, removal.Source}, roleRule{newPathSet(list.Foreign), removal.Skipped},
		roleRule{list.item("changelog").paths, removal.Changelog}, roleRule{newPathSet(list.History), removal.Skipped},
		roleRule{list.item("mocks").paths, removal.Mock}, roleRule{newPathSet(list.Samples), removal.Sample},
		roleRule{list.item("tests").paths, removal.Test}, roleRule{list.item("wiring").paths, removal.Wiring}, roleRule{list.item("docs").paths, removal.Doc})
	return list, nil
}

func unknownItem(table, name string, builtIn []string, needed string) error {
	err := errs.Errorf("[checklist.%s.%s] is not a built-in item, and has no %s", table, name, needed)
	if nearest := words.Nearest(name, builtIn); nearest != "" {
		return err.WithHint("did you mean %q?", nearest)
	}
	return err.WithHint("give it %s, or name one of %s", needed, strings.Join(builtIn, ", "))
}

func (item *removalItem) apply(own config.RemovalItem) {
	var taken []string
	for _, pattern := range own.Paths {
		if rest, ok := strings.CutPrefix(pattern, "!"); ok {
			taken = append(taken, rest)
		}
	}
	item.Title = cmp.Or(own.Title, item.Title, "nothing in "+strings.Join(own.Paths, ", ")+" names it")
	item.Severity = cmp.Or(own.Severity, item.Severity, string(report.Error))
	item.MustChange = item.MustChange || own.MustChange
	item.paths, item.added, item.taken = newPathSet(item.Paths, own.Paths), newPathSet(own.Paths), newPathSet(taken)
}

func (l *removalList) item(name string) *removalItem {
	for _, item := range l.Items {
		if item.Name == name {
			return item
		}
	}
	return nil
}

// role tells what a file is for from its path.
func (l *removalList) role(name string) removal.Role {
	if role, ok := l.known.Load(name); ok {
		return role.(removal.Role)
	}
	role := removal.Source
	for _, rule := range l.roles {
		// A package may be called "changes" or "news": code is never a changelog.
		if rule.paths.has(name) && (rule.role != removal.Changelog || path.Ext(name) == "" || !outline.Detect(name, "").IsCode()) {
			role = rule.role
			break
		}
	}
	l.known.Store(name, role)
	return role
}

// owner is the item that a leftover is reported under, or nil when it is not reported.
func (l *removalList) owner(left removal.Leftover) *removalItem {
	owner := l.item(left.Item)
	for _, item := range l.Items {
		if item.custom && !item.MustChange && item.paths.has(left.Path) {
			owner = item
		}
	}
	if owner.Severity == severityOff || owner.taken.has(left.Path) || l.allowed.has(left.Path) {
		return nil
	}
	return owner
}
