package redact

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/store"
	"devtool/internal/textfile"
	"devtool/redact/internal/patterns"
)

const examplesFile = ".github/redaction-patterns.example.json"

// examples is plain JSON, so that any tool can read it.
const examples = `{
  "badge": {
    "pattern": "\\bEMP-\\d{6}\\b",
    "description": "Copy the entries you need to .ai-team/redacted.json, which is never committed. Put no real value in this file."
  },
  "door-code": "door code: (?P<secret>\\d+)",
  "phone-us": {"preset": "phone-us"},
  "client": {"literal": "Example Corp", "ignore_case": true, "paths": ["docs/"], "action": "warn"}
}
`

// Setup writes the starter files that are missing, has git ignore the local
// ones, and returns the files that it changed.
func Setup(ctx context.Context, repo *git.Repo) (changed []string, err error) {
	main, err := repo.MainRoot(ctx)
	if err != nil {
		return nil, err
	}
	// Ignoring comes first, so that the patterns file is never there to be added.
	if err := excludeLocalFiles(repo); err != nil {
		return nil, err
	}
	if wrote, err := ignoreLocalFiles(repo); err != nil {
		return nil, err
	} else if wrote {
		changed = append(changed, ".gitignore")
	}
	for _, source := range []patterns.Source{patternsOf(main, repo.CommonDir), patternsOf(repo.Root, repo.GitDir)} {
		recovered, err := source.Recover()
		if err != nil {
			return changed, err
		}
		if recovered {
			changed = append(changed, repo.Display(source.Path))
		}
	}
	for _, starter := range []struct {
		path, text string
		mode       fs.FileMode
	}{
		{filepath.Join(main, PatternsFile), patterns.Template, 0o600},
		{filepath.Join(repo.Root, examplesFile), examples, 0o644},
	} {
		if _, err := os.Lstat(starter.path); err == nil {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(starter.path), 0o755); err != nil {
			return changed, err
		}
		if err := store.WriteFile(starter.path, []byte(starter.text), starter.mode); err != nil {
			return changed, err
		}
		changed = append(changed, repo.Display(starter.path))
	}
	return changed, nil
}

// excludeLocalFiles keeps them from being staged on any branch, and with them
// the half-written copy of a secret that a killed run leaves.
func excludeLocalFiles(repo *git.Repo) error {
	return repo.Exclude(PatternsFile, config.LocalFile, "**/"+store.TempPattern)
}

func ignoreLocalFiles(repo *git.Repo) (wrote bool, err error) {
	path := filepath.Join(repo.Root, ".gitignore")
	text, form, err := textfile.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if form.Encoding != textfile.Bytes {
		return false, errors.New(".gitignore is saved as UTF-16, which git does not read; save it as UTF-8")
	}
	lines := strings.Fields(string(text))
	missing := slices.DeleteFunc([]string{PatternsFile, config.LocalFile}, func(name string) bool {
		return slices.Contains(lines, name) || slices.Contains(lines, "/"+name)
	})
	if len(missing) == 0 {
		return false, nil
	}
	const heading = "\n# devtool: personal redaction patterns and settings, never committed\n"
	return true, store.Append(path, heading+strings.Join(missing, "\n")+"\n")
}
