// Package editor chooses an editor and its arguments, and keeps the separate
// VS Code profile of each worktree.
package editor

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"devtool/internal/errs"
	"devtool/internal/run"
	"devtool/worktree/internal/manifest"
	"devtool/worktree/internal/naming"
)

// The editors that are looked for on PATH, in order.
const (
	vscodeFamily = "code code-insiders cursor windsurf codium vscodium code-oss positron kiro trae antigravity"
	otherEditors = "zed subl"
)

// Editor is a command template.
type Editor struct{ words []string }

// Parse splits a template into words at spaces outside quotes. No shell ever
// sees it, and a backslash is a plain character, as in a Windows path.
func Parse(template string) (Editor, error) {
	if err := naming.Check(template, "path", "issue", "branch", "port"); err != nil {
		return Editor{}, err
	}
	if info, err := os.Stat(template); err == nil && !info.IsDir() && filepath.IsAbs(template) {
		return Editor{[]string{template}}, nil
	}
	var words []string
	var quote rune
	inWord := false
	for _, r := range template {
		if quote == 0 && unicode.IsSpace(r) {
			inWord = false
			continue
		}
		if !inWord {
			words = append(words, "")
			inWord = true
		}
		switch {
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote != 0 && r == quote:
			quote = 0
		default:
			words[len(words)-1] += string(r)
		}
	}
	if quote != 0 || len(words) == 0 || words[0] == "" {
		return Editor{}, errs.Errorf("%q is not a command", template).WithHint(`write it as "zed {path}", with any quotes closed`)
	}
	return Editor{words}, nil
}

// Find looks for a desktop editor on PATH.
func Find() (Editor, bool) {
	for name := range strings.FieldsSeq(vscodeFamily + " " + otherEditors) {
		if _, err := run.LookPath(name); err == nil {
			return Editor{[]string{name}}, true
		}
	}
	return Editor{}, false
}

// FromEnvironment is $VISUAL or $EDITOR.
func FromEnvironment() (Editor, bool) {
	e, err := Parse(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	return e, err == nil
}

// Name is the program's name.
func (e Editor) Name() string {
	name := filepath.Base(e.words[0])
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

// IsVSCode reports whether the editor is VS Code or one of its forks.
func (e Editor) IsVSCode() bool {
	return slices.Contains(strings.Fields(vscodeFamily), strings.ToLower(e.Name()))
}

// Command opens the folder values["path"]. extra goes before the folder.
func (e Editor) Command(values naming.Values, extra ...string) []string {
	argv := make([]string, len(e.words))
	for i, word := range e.words {
		argv[i] = values.Fill(word)
	}
	if !strings.Contains(strings.Join(e.words, " "), "{path}") {
		return slices.Concat(argv, extra, []string{values["path"]})
	}
	return slices.Insert(argv, 1, extra...)
}

// ExtensionFlags make VS Code run the extension that folder holds, and no
// other. They are nil for any other project, and an unbuilt one is refused.
func ExtensionFlags(folder string) ([]string, error) {
	pkg, _ := manifest.Read(folder) // it takes an editor to mend a broken one
	if !pkg.IsExtension() {
		return nil, nil
	}
	if entry := pkg.MissingEntry(); entry != "" {
		return nil, errs.Refusef("the extension is not built: %s is missing", entry).
			WithHint("build it in %s, then run `devtool worktree launch` there", folder)
	}
	return []string{"--disable-extensions", "--extensionDevelopmentPath=" + folder}, nil
}
