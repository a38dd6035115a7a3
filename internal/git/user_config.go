package git

import (
	"context"
	"path/filepath"
	"strings"

	"devtool/internal/run"
)

// Setting is a key of git's configuration. An empty value is not the same as none.
type Setting struct {
	Value string
	IsSet bool
}

// userConfig runs `git config` outside the current repository, whose settings must not count.
func userConfig(ctx context.Context, args ...string) ([]byte, error) {
	cmd := run.Cmd{
		Name: "git", Args: append([]string{"config"}, args...),
		Unset: locationVariables,
		Dir:   string(filepath.Separator),
	}
	return cmd.Output(ctx)
}

func readSetting(ctx context.Context, key string, options ...string) (Setting, error) {
	out, err := userConfig(ctx, append(options, "-z", "--get", key)...)
	if run.Exited(err, 1) {
		return Setting{}, nil
	}
	return Setting{Value: strings.TrimSuffix(string(out), "\x00"), IsSet: err == nil}, err
}

// GlobalSetting reads key as it is written in the user's global configuration,
// without the files that this includes.
func GlobalSetting(ctx context.Context, key string) (Setting, error) {
	return readSetting(ctx, key, "--global")
}

// InheritedPaths lists the paths that key gives every repository, the winning one last.
func InheritedPaths(ctx context.Context, key string) ([]string, error) {
	out, err := userConfig(ctx, "-z", "--type=path", "--get-all", key)
	if run.Exited(err, 1) {
		return nil, nil
	}
	return records(out, "\x00"), err
}

// ExpandPath reads a path as git reads one in its configuration, such as ~/hooks.
func ExpandPath(ctx context.Context, path string) (string, error) {
	// Git expands the default of a key that nobody sets.
	expanded, err := readSetting(ctx, "devtool.neverSet", "--type=path", "--default="+path)
	return expanded.Value, err
}

// SetGlobal writes or removes a key of the user's global configuration, and
// reports whether that changed it.
func SetGlobal(ctx context.Context, key string, setting Setting) (changed bool, err error) {
	current, err := GlobalSetting(ctx, key)
	if err != nil || current == setting {
		return false, err
	}
	if setting.IsSet {
		_, err = userConfig(ctx, "--global", "--", key, setting.Value)
	} else {
		_, err = userConfig(ctx, "--global", "--unset", key)
	}
	return err == nil, err
}

// SetConditionally reports whether an includeIf section gives key a value for some repositories.
func SetConditionally(ctx context.Context, key string) (bool, error) {
	out, err := userConfig(ctx, "-z", "--show-origin", "--type=path", "--get-regexp", `^includeif\..*\.path$`)
	if run.Exited(err, 1) {
		return false, nil
	}
	// Each section gives two fields: "file:ORIGIN" and "KEY\nPATH".
	for fields := records(out, "\x00"); len(fields) >= 2; fields = fields[2:] {
		origin := strings.TrimPrefix(fields[0], "file:")
		_, included, _ := strings.Cut(fields[1], "\n")
		if !filepath.IsAbs(included) {
			included = filepath.Join(filepath.Dir(origin), included)
		}
		setting, err := readSetting(ctx, key, "--file", included, "--includes")
		if err != nil || setting.IsSet {
			return setting.IsSet, err
		}
	}
	return false, err
}
