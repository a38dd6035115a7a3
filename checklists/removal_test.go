package checklists_test

import (
	"strings"
	"testing"

	"devtool/checklists"
	"devtool/internal/git/gittest"
)

func TestAnOutsideCallersSlipsAreErrorsOrHarmless(t *testing.T) {
	ctx := t.Context()
	if _, err := checklists.Removal(ctx, nil, checklists.RemovalOptions{}); err == nil {
		t.Error("Removal passed without a repository")
	}
	if _, _, err := checklists.ResolveRange(ctx, nil, "", ""); err == nil {
		t.Error("ResolveRange passed without a repository")
	}
	if _, err := checklists.Guides(checklists.GuideOptions{}); err == nil {
		t.Error("Guides passed without a folder")
	}
	repo := gittest.New(t)
	repo.Write("main.py", "def main():\n    pass\n")
	repo.Commit("first")
	checked, err := checklists.CheckRemoval(ctx, repo.Root, checklists.Change{Names: []string{"", " ", "--", "."}})
	if err != nil {
		t.Fatal(err)
	}
	if findings := checked.Findings(); len(findings) > 0 {
		t.Errorf("blank names found %v", findings)
	}
}

func TestOneVeryLongLineDoesNotHideItsFile(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("m.js", "export function legacyExport() {}\n")
	repo.Write("app.js", "import {legacyExport} from './m.js';\nconst logo = '"+strings.Repeat("A", 50_000)+"';\n")
	base := repo.Commit("first")
	repo.Write("m.js", "export function keep() {}\n")
	checked, err := checklists.Removal(t.Context(), repo.Repo, checklists.RemovalOptions{Base: base})
	if err != nil {
		t.Fatal(err)
	}
	if findings := checked.Findings(); len(findings) != 1 || findings[0].Location() != "app.js:1" || findings[0].Severity != "error" {
		t.Errorf("got %v, want an error for the import", findings)
	}
}

func TestAFileThatWasNotCheckedIsNamed(t *testing.T) {
	const hugeSize = 33 << 20
	for name, damage := range map[string]string{"huge.txt": strings.Repeat("text\n", hugeSize/len("text\n")), "package.json": `{"scripts": `} {
		repo := gittest.New(t)
		repo.Write("package.json", `{"scripts": {"build": "tsc"}}`)
		base := repo.Commit("first")
		repo.Write(name, damage)
		checked, err := checklists.Removal(t.Context(), repo.Repo, checklists.RemovalOptions{Base: base})
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		if err := checked.WriteText(&text, checklists.TextStyle{}); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(text.String(), "warning: "+name) || strings.Contains(text.String(), "Nothing was left") {
			t.Errorf("%s is passed over in:\n%s", name, &text)
		}
		if findings := checked.Findings(); len(findings) != 1 || findings[0].File != name {
			t.Errorf("the findings for %s are %v", name, findings)
		}
	}
}
