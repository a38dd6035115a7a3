package config

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// The repository's two files.
const (
	TeamFile  = ".devtool.toml"
	LocalFile = ".devtool.local.toml"
)

// UserDir is the folder of the user's own configuration, or "" without a home.
func UserDir() string {
	if dir := os.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "devtool")
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, ".config", "devtool")
	}
	return ""
}

// Load reads every layer. repo is nil outside a repository.
func Load(ctx context.Context, repo *git.Repo) (*Config, error) {
	return load(repo, func() ([]*layer, error) { return repositoryLayers(ctx, repo) })
}

func load(repo *git.Repo, readRepository func() ([]*layer, error)) (*Config, error) {
	c := &Config{Settings: Defaults(), Personal: Defaults(), origins: map[string]string{}}
	var layers []*layer
	if dir := UserDir(); dir != "" {
		path := filepath.Join(dir, "config.toml")
		user, err := readLayer(path, path)
		if err != nil {
			return nil, err
		}
		layers = append(layers, user)
	}
	if repo != nil {
		own, err := readRepository()
		if err != nil {
			return nil, err
		}
		layers, c.repoKey = append(layers, own...), repo.CommonDir
	}
	variables, err := environmentLayers()
	if err != nil {
		return nil, err
	}
	layers = slices.DeleteFunc(append(layers, variables...), func(l *layer) bool { return l == nil })
	for _, l := range layers {
		if err := c.apply(l); err != nil {
			return nil, err
		}
	}
	if err := c.checkAgents(layers); err != nil {
		return nil, err
	}
	return c, nil
}

func repositoryLayers(ctx context.Context, repo *git.Repo) ([]*layer, error) {
	main, err := repo.MainRoot(ctx)
	if err != nil {
		return nil, err
	}
	var layers []*layer
	roots := []string{main}
	if repo.Root != "" {
		team, err := readLayer(filepath.Join(repo.Root, TeamFile), TeamFile)
		if err != nil {
			return nil, err
		}
		if team != nil {
			team.team = true
		}
		layers, roots = append(layers, team), slices.Compact(append(roots, repo.Root))
	}
	for _, root := range roots {
		local, err := localLayer(ctx, repo, root)
		if err != nil {
			return nil, err
		}
		layers = append(layers, local)
	}
	return layers, nil
}

// localLayer treats a local file that was committed as the team's: it came
// with the clone, whatever it is called.
func localLayer(ctx context.Context, repo *git.Repo, root string) (*layer, error) {
	path := filepath.Join(root, LocalFile)
	local, err := readLayer(path, repo.Display(path))
	if local == nil {
		return nil, err
	}
	if root != repo.Root {
		if repo, err = git.OpenAt(ctx, root); err != nil {
			return nil, err
		}
	}
	local.team, err = repo.IsTracked(ctx, LocalFile)
	return local, err
}

func (c *Config) apply(l *layer) error {
	from := reflect.ValueOf(l.values)
	if !l.team {
		l.merge(topField(), reflect.ValueOf(&c.Personal).Elem(), from, func(field, reflect.Value) bool { return true })
	}
	var trusted []string
	var err error
	if l.team && l.privileged {
		if trusted, err = c.trustedDigests(); err != nil {
			return err
		}
	}
	l.merge(topField(), reflect.ValueOf(&c.Settings).Elem(), from, func(f field, value reflect.Value) bool {
		origin := l.origins[f.key]
		c.commands = slices.DeleteFunc(c.commands, func(earlier Command) bool { return earlier.Key == f.key })
		switch {
		case l.team && f.personal:
			err = errs.Errorf("%s: a committed file may not set %s", origin, f.key).
				WithHint("move it to %s, or to an untracked %s", filepath.Join(UserDir(), "config.toml"), LocalFile)
			return false
		case l.team && f.command:
			command := Command{Key: f.key, Value: f.format(value), Origin: origin}
			command.Trusted = slices.Contains(trusted, command.digest())
			c.commands = append(c.commands, command)
			if !command.Trusted {
				return false
			}
		}
		c.origins[f.key] = origin
		return true
	})
	return err
}

// merge copies each value that the layer sets and accept allows. Tables merge
// key by key; a list is replaced whole.
func (l *layer) merge(f field, to, from reflect.Value, accept func(field, reflect.Value) bool) {
	if _, set := l.origins[f.key]; !set && f.key != "" {
		return
	}
	switch {
	case f.isStruct():
		for i, member := range f.members() {
			l.merge(member, to.Field(i), from.Field(i), accept)
		}
	case f.isMap():
		for name, value := range from.Seq2() {
			merged, changed := reflect.New(value.Type()).Elem(), false
			if earlier := to.MapIndex(name); earlier.IsValid() {
				merged.Set(earlier)
			}
			l.merge(f.entry(name.String()), merged, value, func(f field, value reflect.Value) bool {
				accepted := accept(f, value)
				changed = changed || accepted
				return accepted
			})
			if changed {
				if to.IsNil() {
					to.Set(reflect.MakeMap(f.typ))
				}
				to.SetMapIndex(name, merged)
			}
		}
	case accept(f, from):
		to.Set(from)
	}
}
