package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"devtool/internal/git/gittest"
	"devtool/worktree/internal/copytree"
)

type files map[string]string

func folder(t *testing.T, content files) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range content {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func detect(t *testing.T, root string) []Toolchain {
	t.Helper()
	found, err := Detect(root)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestLockFilesChooseTheCommands(t *testing.T) {
	for want, content := range map[string]files{
		"": {"package.json": "{}"},
		"pnpm install --frozen-lockfile; pnpm run build": {"pnpm-lock.yaml": "", "package-lock.json": "", "package.json": "\uFEFF" + `{"scripts": {"build": "x"}}`},
		"npm ci; npm run compile":                        {"yarn.lock": "", "package-lock.json": "", "package.json": `{"packageManager": "npm@10", "scripts": {"compile": "x", "//": []}}`},
		"yarn install --frozen-lockfile; ":               {"yarn.lock": "# yarn lockfile v1\n"},
		"yarn install --immutable; ":                     {"yarn.lock": "#\n__metadata:\n"},
		"bun install --frozen-lockfile; ":                {"bun.lockb": ""},
		"poetry install --no-interaction; ":              {"poetry.lock": ""},
	} {
		var commands []string
		for _, found := range detect(t, folder(t, content)) {
			commands = append(commands, strings.Join(found.Install, " "), strings.Join(found.Build, " "))
		}
		if got := strings.Join(commands, "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyAWholeAndCurrentInstallIsCloned(t *testing.T) {
	const (
		lock = `{"packages": {"": {}, "node_modules/a": {"version": "2"}, "node_modules/mac": {"optional": true}}}`
		note = "node_modules/.package-lock.json"
	)
	for name, c := range map[string]struct {
		source files
		want   bool
	}{
		"current":               {files{"package-lock.json": lock, "node_modules/a/x": "", note: `{"packages": {"node_modules/a": {"version": "2"}}}`}, true},
		"pulled, not installed": {files{"package-lock.json": lock, "node_modules/a/x": "", note: `{"packages": {"node_modules/a": {"version": "1"}}}`}, false},
		"a package deleted":     {files{"package-lock.json": lock, note: `{"packages": {"node_modules/a": {"version": "2"}}}`}, false},
		"half installed":        {files{"package-lock.json": lock, "node_modules/a/x": ""}, false},
		"pnpm, current":         {files{"pnpm-lock.yaml": "new", "node_modules/.pnpm/lock.yaml": "new"}, true},
		"pnpm, stale":           {files{"pnpm-lock.yaml": "new", "node_modules/.pnpm/lock.yaml": "old"}, false},
		"yarn without modules":  {files{"yarn.lock": "", ".pnp.cjs": "", "node_modules/.cache/x": ""}, false},
	} {
		if source := folder(t, c.source); detect(t, source)[0].InstalledIn(source, false) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}

func TestAnInstallOlderThanItsLockFileIsNotCloned(t *testing.T) {
	source := folder(t, files{"yarn.lock": "", "node_modules/.yarn-integrity": ""})
	yarn := detect(t, source)[0]
	for age, want := range map[time.Duration]bool{-time.Minute: true, time.Hour: false} {
		if err := os.Chtimes(filepath.Join(source, "node_modules/.yarn-integrity"), time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
		if yarn.InstalledIn(source, false) != want {
			t.Errorf("installed %v ago: want %v", age, want)
		}
	}
}

func TestACloneLeadsNowhereBackToItsSource(t *testing.T) {
	repo := gittest.New(t)
	source := folder(t, files{"pnpm-lock.yaml": "", "node_modules/.bin/tool": ""})
	if err := os.WriteFile(filepath.Join(source, "node_modules/.bin/tool"), []byte("NODE_PATH="+source+"/node_modules"), 0); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(filepath.Join(source, "packages/a"), filepath.Join(source, "node_modules/a")); err != nil {
		t.Fatal(err)
	}
	if err := detect(t, source)[0].CloneModules(t.Context(), repo.Repo, &copytree.Copier{From: source, To: repo.Root}); err != nil {
		t.Fatal(err)
	}
	shim, _ := os.ReadFile(filepath.Join(repo.Root, "node_modules/.bin/tool"))
	link, _ := os.Readlink(filepath.Join(repo.Root, "node_modules/a"))
	if string(shim) != "NODE_PATH="+repo.Root+"/node_modules" || link != filepath.Join(repo.Root, "packages/a") {
		t.Errorf("the shim is %q and the link %q", shim, link)
	}
}

func TestIncludedFilesAreNotWrittenThroughASymlink(t *testing.T) {
	source, target, outside := folder(t, files{"config/.env": "secret"}), t.TempDir(), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(target, "config")); err != nil {
		t.Fatal(err)
	}
	_, err := CopyIncluded(t.Context(), &copytree.Copier{From: source, To: target}, []string{"config/.env"})
	if err == nil || exists(filepath.Join(outside, ".env")) {
		t.Errorf("got %v", err)
	}
}
