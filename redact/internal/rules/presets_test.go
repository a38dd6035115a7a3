package rules

import (
	"slices"
	"testing"

	"devtool/redact/internal/filekind"
	"devtool/redact/internal/match"
)

func TestPresets(t *testing.T) {
	for name, texts := range map[string][][2]string{
		"phone-us": {
			{"a.md", "Try «555-666-7891», «555.666.7891», «(555)-666-7891», «(555) 666-7891», «555 666 7891» or «5556667891»."},
			{"", "«555-666-7891» «555.666.7891» «(555)-666-7891» «(555) 666-7891» «555 666 7891» «5556667891»"},
			{"a.txt", "«5556667891»\n«+1 555 666 7891»\n«1-555-666-7891»\n«+15556667891»\n"},
			{"a.go", `phone := "«5556667891»" // or «555-666-7891»`},
			{"a.csv", "name,phone\nA,«5556667891»\n"},
			{"a.go", "max := 2147483647; n := 5556667891; 0x5556667891; 3.5556667891; 555666.7891; 55566678912345; {200 300 4000 500}"},
			{"a.md", "Up to 2147483647 at 1700000000, on 2024010112, as x = 5556667891, in v0.0.0-20240101120000-5556667891ab"},
			{"go.sum", "a.io/b 555-666-7891"},
		},
		"phone-intl": {
			{"a.md", "«+44 20 7946 0958», «+49 (0)30 901820» or «+33612345678»"},
			{"a.go", "x := 1+4420794609581; y := +3.14159265358; z := +44207946095 // 10:00 +0100"},
		},
		"email": {
			{"a.md", `<«a.b+c@mail.corp.io»>, mailto:«d@e.org». "x\n«f@g.de»"`},
			{"a.md", "git@github.com:a/b logo@2x.png pkg@1.2.3 https://me:pw@a.io/ a.io/b@v1.2.0.info aes128-gcm@openssh.com"},
		},
		"ssn": {
			{"a.txt", "«536-22-1987», SSN «536221987»"},
			{"a.txt", "000-22-1987 666-22-1987 936-22-1987 536-00-1987 536-22-0000 536221987 1-536-22-1987"},
		},
		"card": {
			{"a.txt", "«4111 1111 1111 1111», «5555-5555-5555-4444», «3782 822463 10005», «4242424242424242»"},
			{"a.txt", "4111 1111 1111 1112, 0.4242424242424242, 1111111111111117"},
			{"a.go", `n := 4242424242424242; s := "«4242424242424242»"`},
		},
		"iban": {
			{"a.txt", "«DE89 3704 0044 0532 0130 00» and «GB82WEST12345698765432»"},
			{"a.txt", "DE88 3704 0044 0532 0130 00 XX82WEST12345698765432"},
		},
		"home-path": {
			{"a.log", `/home/«kim»/a "/Users/«k.im»" C:\Users\«kim»\a "C:\\Users\\«kim»" /mnt/c/Users/«kim» file:///home/«kim»`},
			{"a.log", "https://a.io/home/news src/home/page /home/runner/work /Users/Shared /home/$USER"},
		},
	} {
		var examples []example
		for _, text := range texts {
			examples = append(examples, example{name, text[0], text[1]})
		}
		checkExamples(t, slices.DeleteFunc(Presets(), func(r *match.Rule) bool { return r.ID != name }), examples)
	}
}

func TestLockFilesAreKnownByName(t *testing.T) {
	for _, name := range []string{"go.sum", "a/Cargo.lock", "package-lock.json", "pnpm-lock.yaml", ".terraform.lock.hcl", "a.tar.gz.sha256", "SHA256SUMS", "gradle.lockfile"} {
		if !filekind.IsLockFile(name) {
			t.Errorf("%s is one", name)
		}
	}
	for _, name := range []string{"", "go.mod", "lock.go", "clock.json", "manifest.toml", "a.lock/config.yml"} {
		if filekind.IsLockFile(name) {
			t.Errorf("%s is not one", name)
		}
	}
}
