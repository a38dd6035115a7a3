package manifest

import (
	"fmt"
	"testing"

	"devtool/release/internal/snapshot/snapshottest"
)

func TestWhereEachEcosystemKeepsItsVersion(t *testing.T) {
	for name, text := range map[string]string{
		"pom.xml":               "<project><parent><version>9</version></parent>\n<version>1.2.3</version></project>",
		"src/App/App.csproj":    "<Project><!-- <Version>9.0</Version> --><PropertyGroup>\n<Version>1.2.3</Version></PropertyGroup></Project>",
		"Directory.Build.props": "<Project><PropertyGroup>\n<VersionPrefix>1.2.3</VersionPrefix></PropertyGroup></Project>",
		"gradle.properties":     "kotlinVersion=9.0\nversion=1.2.3",
		"build.gradle.kts":      "plugins { id(\"x\") version \"9.0\" }\nversion = \"1.2.3\"",
		"app.gemspec":           "s.required_ruby_version = '9.0'\ns.version = '1.2.3'",
		"lib/app/version.rb":    "module App\n  VERSION = \"1.2.3\".freeze",
		"src/app/__init__.py":   "import os\n__version__: str = '1.2.3'",
		"setup.py":              "setup(python_version='9.0',\n  version='1.2.3')",
		"internal/x/version.go": "const MinVersion = \"9.0\"\nconst Version = \"v1.2.3\"",
		"mix.exs":               "defmodule A do\n  @version \"1.2.3\"",
		"pubspec.yaml":          "name: a\nversion: 1.2.3",
		"composer.json":         "{\n    \"version\": \"1.2.3\"}",
		"CMakeLists.txt":        "cmake_minimum_required(VERSION 9.0)\nproject(a VERSION 1.2.3 LANGUAGES C)",
		"meson.build":           "project('a', meson_version: '9.0',\n version: '1.2.3')",
		ReleasePlease:           "{\n\".\": \"1.2.3\"}",
	} {
		packages, err := Read(snapshottest.Map{name: text, "examples/" + name: text}, []string{"."})
		found := Versioned(packages)
		if err != nil || len(found) != 1 || found[0].Stated != (Stated{"1.2.3", name, 2}) {
			t.Errorf("%s: got %+v, %v", name, found, err)
		}
	}
}

func TestVersionsThatAreDeclaredElsewhere(t *testing.T) {
	for want, files := range map[string]snapshottest.Map{
		"a/b/c.py:1=1.0":   {"pyproject.toml": "[tool.setuptools.dynamic]\nversion = {attr = 'a.b.c.VERSION'}", "a/b/c.py": "VERSION = '1.0'"},
		"a/about.py:1=1.0": {"pyproject.toml": "[tool.hatch.version]\npath = 'a/about.py'", "a/about.py": "__version__ = '1.0'"},
		"pom.xml:2=1.0\nm/pom.xml:1=0.9 member": {
			"pom.xml":   "<project><version>${revision}</version><modules><module>m</module></modules>\n<properties><revision>1.0</revision></properties></project>",
			"m/pom.xml": "<project><parent><version>0.9</version></parent></project>",
		},
	} {
		packages, err := Read(files, []string{"."})
		if got := describe(packages); err != nil || got != want {
			t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
		}
	}
}

func TestFoldersOfAGlob(t *testing.T) {
	files := snapshottest.Map{"p/a/x": "x", "p/a/sub/x": "x", "p/b/x": "x", "q/p/c/x": "x"}
	for glob, want := range map[string]string{"p/*": "[p/a p/b]", "./p/a/": "[p/a]", "**/c": "[q/p/c]", "absent": "[]"} {
		if got := fmt.Sprint(Folders(files, glob)); got != want {
			t.Errorf("%s: got %s, want %s", glob, got, want)
		}
	}
}

func TestOtherProjectsBelowAreLeftAlone(t *testing.T) {
	packages, err := Read(snapshottest.Map{
		"go.mod": "module a", "b/go.mod": "module a/b", "b/version.go": `const Version = "0.1.0"`,
		"bindings/A.csproj": "<Project><PropertyGroup><Version>1.0.0</Version></PropertyGroup></Project>",
	}, []string{"."})
	if got := describe(packages); err != nil || got != "" {
		t.Errorf("got %s, %v", got, err)
	}
}
