package config

import (
	"reflect"
	"strings"
	"testing"

	"devtool/internal/errs"
	"devtool/internal/git/gittest"
	"devtool/internal/textfile"
)

func TestMistakesNameFileLineAndFix(t *testing.T) {
	repo := gittest.New(t)
	for text, want := range map[string]string{
		"[redact]\n\nworking_cpy = 'keep'":      `.devtool.toml:3: unknown key "redact.working_cpy" | did you mean "redact.working_copy"?`,
		"[Redact]":                              `.devtool.toml:1: unknown key "Redact" | did you mean "redact"?`,
		"working_copy = 'keep'":                 `.devtool.toml:1: unknown key "working_copy" | working_copy belongs under [redact]`,
		"[redact]\nallow_paths = 'docs/'":       `.devtool.toml:2: redact.allow_paths must be a list in [brackets]`,
		"[redact]\nallow_paths = [1]":           `.devtool.toml:2: redact.allow_paths must be a string`,
		"redact = {working_copy = true}":        `.devtool.toml:1: redact.working_copy must be one of "keep", "redact"`,
		"[[redact]]":                            `.devtool.toml:1: redact must be a table`,
		"[redact]\n[redact]":                    `.devtool.toml:2: `,
		"[redact]\n# note\nworking_copy = keep": `.devtool.toml:3: `,
	} {
		repo.Write(TeamFile, text)
		_, err := Load(t.Context(), repo.Repo)
		if err == nil || !strings.HasPrefix(err.Error()+" | "+errs.Hint(err), want) {
			t.Errorf("%q gave %v | %s", text, err, errs.Hint(err))
		}
	}
}

func TestPastedAndOversizedFilesAreExplained(t *testing.T) {
	repo := gittest.New(t)
	for text, want := range map[string]string{
		"[redact]\nworking_copy\u00a0= 'keep'":           "no-break space",
		"[redact]\nworking_copy = “keep”":                "curly quotes",
		"```toml\n[redact]\n```":                         "Markdown",
		"worktree.setup = " + strings.Repeat("[", 20000): "nested more than",
		"redact = " + strings.Repeat("{a=", 20000):       "nested more than",
		strings.Repeat("[[release.waiver]]\n", 20000):    "larger than the limit of 256 KiB",
	} {
		repo.Write(TeamFile, text)
		if _, err := Load(t.Context(), repo.Repo); err == nil || !strings.Contains(err.Error()+errs.Hint(err), want) {
			t.Errorf("%.40q gave %v | %s", text, err, errs.Hint(err))
		}
	}
}

func TestAFileSavedOnWindowsLoads(t *testing.T) {
	repo := gittest.New(t)
	form := textfile.Form{Encoding: textfile.UTF16LE, Mark: true, CRLF: true}
	repo.Write(TeamFile, string(form.Encode([]byte("[redact]\nworking_copy = 'redact'\n"))))
	if cfg, err := Load(t.Context(), repo.Repo); err != nil || cfg.Redact.WorkingCopy != "redact" {
		t.Fatalf("got %+v, %v", cfg, err)
	}
}

func TestOnlyAnUntrackedLocalFileIsPersonal(t *testing.T) {
	repo := gittest.New(t)
	repo.Write(LocalFile, "redact.allow_paths = ['*']")
	for _, want := range []int{1, 0} {
		cfg, err := Load(t.Context(), repo.Repo)
		if err != nil || len(cfg.Personal.Redact.AllowPaths) != want || len(cfg.Redact.AllowPaths) != 1 {
			t.Fatalf("got %+v, %v", cfg, err)
		}
		repo.Commit("track it")
	}
}

func TestEveryKeyIsDocumented(t *testing.T) {
	topField().walk(reflect.ValueOf(Defaults()), func(f field, _ reflect.Value) {
		if !strings.HasSuffix(f.doc, ".") {
			t.Errorf("%s needs a doc tag with a full sentence", f.key)
		}
	})
}
