package config

import (
	"strconv"
	"strings"
	"testing"
)

// What loads must show as TOML that loads again, since `config show` prints it
// and trust is a digest of it. What does not load must be given a line.
func FuzzLayer(f *testing.F) {
	for _, seed := range []string{
		"[redact]\nworking_copy = 'keep'\nallow_paths = ['docs/', \"a\\tb\"]\n",
		"worktree = {setup = ['make'], branch = '{issue}'}\n",
		"checklist.pre_push = true # on\n[[release]]\n",
		"[agent.runtimes.claude]\ncommand = ['''x''']\n",
		"worktree.setup = [[[[1]]]]",
		`worktree.editor = "\u007f"`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.Count(text, "\n") + 1
		l, err := parseLayer([]byte(text), func(line int) string {
			if line < 1 || line > lines {
				t.Fatalf("line %d of %d", line, lines)
			}
			return strconv.Itoa(line)
		})
		if err != nil {
			return
		}
		c := &Config{Settings: Defaults(), Personal: Defaults(), origins: map[string]string{}}
		if err := c.apply(l); err != nil {
			t.Fatal(err)
		}
		for _, setting := range c.List() {
			if f, ok := fixedField(setting.Key); ok && setting.Origin != "default" && !f.secret {
				if _, err := parseLayer([]byte(setting.Key+" = "+setting.Value), strconv.Itoa); err != nil {
					t.Fatalf("%+v does not load again: %v", setting, err)
				}
			}
		}
	})
}

// fixedField finds a key that has no name of the user's in it.
func fixedField(key string) (f field, ok bool) {
	f = topField()
	for name := range strings.SplitSeq(key, ".") {
		if f, ok = f.child(name); !ok || f.isMap() {
			return f, false
		}
	}
	return f, true
}
