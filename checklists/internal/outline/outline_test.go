package outline

import (
	"fmt"
	"strings"
	"testing"
)

var samples = []struct{ path, text, want string }{
	{"a.go", "package a\n// func No()\ntype T[K any] struct {\n\tA, B int `yaml:\"a\"`\n}\nfunc (t *T[K]) M() { s := `\nfunc No()` }\nconst (\n\tX Mode = \"x-y\"\n)\n",
		"type T; field T.A; field T.B; setting T.a; method T.M; value Mode.x-y; constant X"},
	{"a.go", "package a\nvar c = &cli.Command{Name: \"serve\", Flags: []cli.Flag{&cli.BoolFlag{Name: \"tls\", EnvVars: []string{\"APP_TLS\"}}}}\n",
		"variable c; subcommand serve; flag serve.tls; environment variable APP_TLS"},
	{"a.tsx", "const r = /[/'{]/, t = `${`}`}`\nexport const f = () => <p>don't</p>\nexport class C { private x = 1\n async m() { let y } }\n",
		"constant r; function f; type C; field C.x; method C.m"},
	{"a.js", "program.command('add <x>').option('-d, --dry-run <n>')\nspawn('git', ['--force'])\nexports.go = process.env.APP_KEY\n",
		"function go; subcommand add; flag add.dry-run; program git; environment variable APP_KEY"},
	{"a.py", "'''def no(): pass'''\nclass E(Enum):\n    A = 'a'\n@cli.command()\ndef tidy_up(x):\n    def inner(): pass\n",
		"type E; value E.a; enum member E.A; function tidy_up; parameter tidy_up.x; subcommand tidy-up"},
	{"a.rs", "impl<'a> S<'a> { pub fn m(c: char) { '{'; r#\"fn no\"\"#; } }\nimpl Display for S { fn fmt() {} }\n#[cfg(test)]\nmod t { fn no() {} }\n", "method S.m"},
	{"a.rb", "class Shop\n  def self.open_late\n  end\nend\n", "type Shop; method Shop.open_late"},
	{"run", "#!/bin/sh\nclean_up() {\ncase $1 in\n  -q|--quiet) ;;\n", "function clean_up; flag quiet"},
	{"action.yml", "inputs:\n  token:\n    required: true\n", "setting inputs.token"},
	{"Cargo.toml", "[features]\nsimd = []\n[dependencies]\nlog = '1'\n", "setting features.simd"},
	{"schema.json", `{"properties": {"properties": {"enum": ["on"]}}} // note` + "\n", "setting properties; value properties.on"},
	{"tsconfig.json", `{"strict": true}`, ""},
}

func TestDeclarationsAreFoundOutsideStringsAndComments(t *testing.T) {
	for _, sample := range samples {
		var got []string
		for _, d := range Parse(sample.path, sample.text).Decls {
			got = append(got, fmt.Sprintf("%s %s", d.Kind, strings.TrimPrefix(d.Owner+"."+d.Name, ".")))
		}
		if got := strings.Join(got, "; "); got != sample.want {
			t.Errorf("%s:\n got %s\nwant %s", sample.path, got, sample.want)
		}
	}
}

func TestEverySpellingHasTheSameWords(t *testing.T) {
	for _, name := range []string{"maxHTTPRetries", "MaxHttpRetries", "--max-http-retries", "MAX_HTTP_RETRIES", "max.http.retries"} {
		if got := strings.Join(Words(name), " "); got != "max http retries" {
			t.Errorf("Words(%q) = %q", name, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for i, sample := range samples {
		f.Add(uint8(i), sample.text)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		file := Parse(samples[int(which)%len(samples)].path, text)
		for _, d := range file.Decls {
			if d.At < 0 || d.At > len(text) {
				t.Fatalf("%+v lies outside the text", d)
			}
			file.Calls(d.At)
		}
		for _, imported := range file.Imports {
			file.Uses(imported.Local)
		}
	})
}
