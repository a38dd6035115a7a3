package manifest

import (
	"fmt"
	"strings"
	"testing"

	"devtool/release/internal/snapshot/snapshottest"
)

func describe(packages []Package) string {
	var lines []string
	for _, p := range Versioned(packages) {
		var words []string
		for _, s := range append([]Stated{p.Stated}, p.Locked...) {
			words = append(words, fmt.Sprintf("%s:%d=%s", s.File, s.Line, s.Version))
		}
		if p.Member {
			words = append(words, "member")
		}
		if p.Private {
			words = append(words, "private")
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, "\n")
}

func TestEachEcosystem(t *testing.T) {
	for want, files := range map[string]snapshottest.Map{
		"package.json:1=1.0.0 package-lock.json:1=0.9.0 package-lock.json:2=0.8.0\np/a/package.json:2=2.0.0 package-lock.json:3=1.9.0 member private": {
			"package.json":         `{"version": "1.0.0", "workspaces": ["./p/*", "!p/no"]}`,
			"p/a/package.json":     "{\"private\": true,\n\"version\": \"2.0.0\"}",
			"p/no/package.json":    `{"version": "9.0.0"}`,
			"p/a/fix/package.json": `not even JSON`,
			"package-lock.json":    "{\"version\": \"0.9.0\", \"packages\": {\n\"\": {\"version\": \"0.8.0\"},\n\"p/a\": {\"version\": \"1.9.0\"}}}",
		},
		"apps/web/package.json:1=3.0.0 member": {
			"package.json": `{"private": true}`, "pnpm-workspace.yaml": "packages: ['apps/**']", "apps/web/package.json": `{"version": "3.0.0"}`,
		},
		"Cargo.toml:4=1.0.0\nCargo.toml:4=1.0.0 Cargo.lock:8=0.9.0\nc/b/Cargo.toml:3=0.1.0 member private": {
			"Cargo.toml":     "[workspace]\nmembers = ['c/*']\n[workspace.package]\nversion = '1.0.0'\n[workspace.dependencies]\nx.version = '5'",
			"c/a/Cargo.toml": "[package]\nname = 'a'\nversion.workspace = true",
			"c/b/Cargo.toml": "[package]\nname = 'b'\nversion = '0.1.0'\npublish = false",
			"Cargo.lock":     "version = 4\n[[package]]\nname = 'a'\nversion = '0.1.0'\nsource = 'registry'\n[[package]]\nname = 'a'\nversion = '0.9.0'",
		},
		"pyproject.toml:3=1.0.0rc1 uv.lock:3=0.9": {
			"pyproject.toml": "[project]\nname = 'My_App'\nversion = '1.0.0rc1'",
			"uv.lock":        "[[package]]\nname = 'my-app'\nversion = '0.9'\nsource = {editable = '.'}",
		},
		"pyproject.toml:2=1.0.0": {"pyproject.toml": "[tool.poetry]\nversion = '1.0.0'"},
		"VERSION:2=v1.0.0":       {"VERSION": "\n v1.0.0 \n"},
		"":                       {"package.json": `{"version": "0.0.0-development"}`, "pyproject.toml": "[project]\ndynamic = ['version']"},
	} {
		packages, err := Read(files, []string{"."})
		if got := describe(packages); err != nil || got != want {
			t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
		}
	}
}

func TestAPackageInAFolderFindsItsLockEntry(t *testing.T) {
	packages, err := Read(snapshottest.Map{
		"web/package.json": `{"version": "1.0.0"}`, "web/package-lock.json": `{"packages": {"": {"version": "0.9.0"}}}`,
	}, []string{"web/"})
	if got := describe(packages); err != nil || got != "web/package.json:1=1.0.0 web/package-lock.json:1=0.9.0" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestABrokenManifestIsNamed(t *testing.T) {
	for _, name := range []string{"package.json", "Cargo.toml", "pyproject.toml"} {
		if _, err := Read(snapshottest.Map{name: "<<<<<<< HEAD"}, []string{"."}); err == nil || !strings.HasPrefix(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestModulePaths(t *testing.T) {
	for _, c := range []struct {
		path  string
		major int
		want  string
	}{{"x.org/a", 1, "x.org/a"}, {"x.org/a", 2, "x.org/a/v2"}, {"x.org/a/v2", 3, "x.org/a/v3"}, {"x.org/a/v2", 0, "x.org/a"}, {"gopkg.in/a.v1", 1, "gopkg.in/a.v1"}} {
		if got := (Module{Path: c.path}).PathFor(c.major); got != c.want {
			t.Errorf("%s at %d: got %s", c.path, c.major, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"version": "1.0.0", "workspaces": {"packages": ["*"]}, "packages": {"": {"version": 1}}}`)
	f.Add("[package]\nname = 'a'\nversion = '1'\npublish = []\n[workspace]\nmembers = ['[']")
	f.Fuzz(func(t *testing.T, text string) {
		for _, pair := range [][2]string{{"package.json", "package-lock.json"}, {"Cargo.toml", "Cargo.lock"}, {"pyproject.toml", "uv.lock"}} {
			packages, _ := Read(snapshottest.Map{pair[0]: text, pair[1]: text, "a/" + pair[0]: text}, []string{"."})
			for _, p := range Versioned(packages) {
				if p.Line < 1 {
					t.Fatalf("%+v has no line", p)
				}
			}
		}
	})
}
