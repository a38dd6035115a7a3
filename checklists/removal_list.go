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

	"devtool/checklists/internal/removal"
	"devtool/internal/changelogs"
	"devtool/internal/config"
	"devtool/internal/report"
)

//go:embed removal.toml
var removalTOML string

// removalList is the built-in checklist with a team's changes.
type removalList struct {
	History, Foreign, Fixtures, Examples []string
	Items                                []*removalItem `toml:"item"`

	allowed   pathSet
	roles     []roleRule
	roleCache sync.Map // roles by path
}

type removalItem struct {
	Name string
	config.RemovalItem

	custom   bool    // the team's own
	paths    pathSet // built in and added
	added    pathSet // by the team
	excluded pathSet // by the team, with "!"
}

type roleRule struct {
	paths pathSet
	role  removal.Role
}

func (r roleRule) matches(name string) bool {
	if !r.paths.has(name) {
		return false
	}
	// A package may be called "changes" or "news": code is never a changelog.
	return r.role != removal.Changelog || path.Ext(name) == "" || !isCode(name)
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
	list.roles = list.roleRules()
	return list, nil
}

// roleRules are tried in order. What the team added comes before all that is built in.
func (l *removalList) roleRules() []roleRule {
	return []roleRule{
		{l.item("tests").added, removal.Test},
		{l.item("mocks").added, removal.Mock},
		{l.item("wiring").added, removal.Wiring},
		{l.item("settings").added, removal.Data},
		{l.item("docs").added, removal.Doc},
		{l.item("source").added, removal.Source},

		{newPathSet(l.Foreign), removal.Skipped},
		{l.item("changelog").paths, removal.Changelog},
		{newPathSet(l.History), removal.Skipped},
		{l.item("mocks").paths, removal.Mock},
		{newPathSet(l.Fixtures), removal.Fixture},
		{newPathSet(l.Examples), removal.Example},
		{l.item("tests").paths, removal.Test},
		{l.item("wiring").paths, removal.Wiring},
		{l.item("docs").paths, removal.Doc},
	}
}

func (item *removalItem) apply(own config.RemovalItem) {
	var excluded []string
	for _, pattern := range own.Paths {
		if rest, ok := strings.CutPrefix(pattern, "!"); ok {
			excluded = append(excluded, rest)
		}
	}
	item.Title = cmp.Or(own.Title, item.Title, "nothing in "+strings.Join(own.Paths, ", ")+" names it")
	item.Severity = cmp.Or(own.Severity, item.Severity, string(report.Error))
	item.MustChange = item.MustChange || own.MustChange
	item.paths = newPathSet(item.Paths, own.Paths)
	item.added = newPathSet(own.Paths)
	item.excluded = newPathSet(excluded)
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
	if role, ok := l.roleCache.Load(name); ok {
		return role.(removal.Role)
	}
	role := removal.Source
	for _, rule := range l.roles {
		if rule.matches(name) {
			role = rule.role
			break
		}
	}
	l.roleCache.Store(name, role)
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
	if owner.Severity == severityOff || owner.excluded.has(left.Path) || l.allowed.has(left.Path) {
		return nil
	}
	return owner
}
