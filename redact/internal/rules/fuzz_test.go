package rules

import (
	"slices"
	"testing"

	"devtool/redact/internal/match"
)

// FuzzProbes cuts each text at both ends too, which is where probes read out of range.
func FuzzProbes(f *testing.F) {
	m := newMaker()
	for _, seed := range []string{
		`password = b64encode(b"a:{a9}") setToken("{a20}") <key>{h32}</key> --secret {a9} "pwd", "{a9}"`, `{\"auth\":\"{b20}\"} key: String = "`, // devtool:allow
		"x://a:{a9}@b.io/ a:{a9}@tcp(b) Server=a;Password={a9}; Basic {b16} Bearer {a30} Authorization: Token {a30}",
		armour("EC PRIVATE KEY", "MHcCAQEE{b56}\n{b6}=="), "MC4CAQAwBQYDK2VwBCIEI{b43}", "Private-Lines: 1\n{b64}\nPrivate-MAC:",
		`{"kty":"EC","d":"{u43}"} eyJhbGciOiJIUzI1NiJ9.e30.{u43}`, "AKIA{U16},{b40} ghp_{a36} {d9}:AA{u33} ya29.{t50}.",
		`curl -u a:{a9} IDENTIFIED WITH a BY '{a9}' login("a", "{a9}") mysql -p`,
		"key = []byte{1, 0xf2,\n3} pwd: &a |-\n - {a20}\n user: 'a', pwd[2]?: T = (\n'root' jwt.sign($a, '{a20}'.getBytes()) 'key') { default = ",
		"(555) 666-7891 5556667891 +44 20 7946 0958 a@b.io 536-22-1987 4242424242424242 DE89 3704 0044 0532 0130 00 /home/a",
	} {
		f.Add(m.fill(seed))
	}
	scanner := match.NewSet(slices.Concat(Builtin(), Presets())).NewScanner()
	f.Fuzz(func(t *testing.T, text string) {
		for cut := range min(len(text), 150) {
			for i, part := range []string{text[cut:], text[:len(text)-cut]} {
				path := []string{"a.go", "a.yml", "a.md"}[(cut+i)%3]
				for _, hit := range scanner.Find(path, slices.Clip([]byte(part))) {
					if hit.Start < 0 || hit.End > len(part) || hit.Rule.ID == "" {
						t.Fatalf("%+v in %q", hit, part)
					}
				}
			}
		}
	})
}
