package naming

import (
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git"
)

func scheme(t testing.TB, main, branch, path string) *Scheme {
	t.Helper()
	s, err := NewScheme(filepath.FromSlash(main), branch, path)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSlug(t *testing.T) {
	for title, want := range map[string]string{
		"Don't crash on Größe":         "dont-crash-on-grosse",
		"[Bug]: ＡＰＩ v2.1 — 500s":       "bug-api-v2-1-500s",
		"Привет":                       "",
		strings.Repeat("a", 60):        strings.Repeat("a", 50),
		strings.Repeat("eleven ", 9):   strings.Repeat("eleven-", 6) + "eleven",
		"a " + strings.Repeat("b", 60): "a-" + strings.Repeat("b", 48),
	} {
		if got := Slug(title); got != want {
			t.Errorf("Slug(%q) = %q, want %q", title, got, want)
		}
	}
}

func TestTargets(t *testing.T) {
	for text, want := range map[string]Target{
		"123": {Number: 123}, "#123": {Number: 123}, "PR:#7": {Number: 7, Pull: true}, "123-fix": {Branch: "123-fix"},
		"0": {}, "#x": {}, "pr:": {}, "99999999999": {}, "-x": {}, "a..b": {}, "HEAD": {}, "": {}, "https://example.com/a": {},
	} {
		if got, err := ParseTarget(text); got != want || (err == nil) == (want == Target{}) {
			t.Errorf("ParseTarget(%q) = %+v, %v", text, got, err)
		}
	}
}

func TestWhichIssueABranchIsFor(t *testing.T) {
	s := scheme(t, "/src/app", "squad/{issue}-{slug}", "{issue}")
	for branch, want := range map[string]Match{
		"squad/12-fix": {12, "fix", true}, "squad/12": {12, "", true}, "squad/12-404-page": {12, "404-page", true},
		"12-fix": {12, "fix", false}, "feature/12-fix": {12, "fix", false}, "issue-12": {12, "", false}, "pr/12": {12, "", false},
		"fix-12": {}, "squad/7-1-stable": {}, "2024-01-cleanup": {}, "squad/2024-01-cleanup": {}, "release/12-final": {}, "1-x": {}, "1.2": {}, "main": {},
	} {
		if got := s.Read(branch); got != want {
			t.Errorf("Read(%q) = %+v, want %+v", branch, got, want)
		}
	}
}

func TestFolders(t *testing.T) {
	const usual = "../{repo}.wt/{issue}-{slug}"
	for _, c := range []struct {
		main, template string
		issue          int
		branch, want   string
	}{
		{"/src/app", usual, 12, "12-fix", "/src/app.wt/12-fix"},
		{"/src/app", usual, 12, "12", "/src/app.wt/12"},
		{"/src/app", usual, 12, "fix/typo", "/src/app.wt/12-fix-typo"},
		{"/src/app", usual, 0, "功能", "/src/app.wt/branch"},
		{"/src/app.git", usual, 0, "spike", "/src/app.wt/spike"},
		{"/src/app/.bare", usual, 1, "1", "/src/app.wt/1"},
		{"/src/app", "../{repo}-{issue}", 0, "spike", "/src/app-spike"},
		{"/src/app", "../{issue}/{slug}", 1, "1", "/src/1"},
		{"/src/{slug}", usual, 1, "1-a", "/src/{slug}.wt/1-a"},
	} {
		got, err := scheme(t, c.main, "{issue}-{slug}", c.template).Folder(c.issue, c.branch)
		if filepath.ToSlash(got) != c.want || err != nil {
			t.Errorf("%+v gave %q, %v", c, got, err)
		}
	}
}

func TestTemplatesThatCannotWorkAreRefused(t *testing.T) {
	for _, pair := range [][2]string{{"{slug}", "{issue}"}, {"{issue} {slug}", "{issue}"}, {"{issue}", "../{slug}"}, {"{issue}", "{isue}"}} {
		if _, err := NewScheme("/src/app", pair[0], pair[1]); err == nil {
			t.Errorf("%q was accepted", pair)
		}
	}
}

func FuzzAnyTitleGivesAValidBranchInTheRightFolder(f *testing.F) {
	for _, title := range []string{"$(id) `id` #(id)", "../..", "x.lock", "🚀", "@{u}", "\xff\x00", "-rf"} {
		f.Add(title)
	}
	s := scheme(f, "/src/app", "{issue}-{slug}", "../{repo}.wt/{issue}-{slug}")
	f.Fuzz(func(t *testing.T, title string) {
		slug := Slug(title)
		branch := s.Branch(7, slug)
		folder, _ := s.Folder(7, branch)
		if len(slug) > MaxSlug || !git.ValidBranch(branch) || s.Read(branch).Issue != 7 || filepath.ToSlash(folder) != "/src/app.wt/"+branch {
			t.Fatalf("%q gave %q in %q", title, branch, folder)
		}
	})
}

func FuzzTargetsAndTemplates(f *testing.F) {
	f.Add("pr:1", "a/{issue}-{slug}")
	f.Add("https://github.com/a/b/pull/1", "{issue}({slug}){issue}")
	f.Fuzz(func(t *testing.T, text, template string) {
		if target, err := ParseTarget(text); err == nil && (target.Number > 0) == git.ValidBranch(target.Branch) {
			t.Fatalf("%q gave %+v", text, target)
		}
		if s, err := NewScheme("/src/app", template, "{issue}"); err == nil && s.Read(text).Issue < 0 {
			t.Fatalf("%q read a negative issue from %q", template, text)
		}
	})
}
