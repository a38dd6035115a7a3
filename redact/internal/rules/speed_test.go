package rules

import (
	"strings"
	"testing"

	"devtool/redact/internal/match"
)

// BenchmarkDenseKeywords is the worst case: one line of nothing but anchors.
func BenchmarkDenseKeywords(b *testing.B) {
	scanner := match.NewSet(Builtin()).NewScanner()
	for _, unit := range []string{"key=", "access_token=", "key: ", `"token":"abcd",`, "password ", "a://b:", "eyJ-", "ya29.", `"kty":"EC",`, "curl ", "MC4CAQAwBQYDK2VwBCIEIabc ", "Bearer a"} {
		b.Run(unit, func(b *testing.B) {
			line := []byte(strings.Repeat(unit, 1<<20/len(unit)))
			b.SetBytes(int64(len(line)))
			for b.Loop() {
				scanner.Find("a.yml", line)
			}
		})
	}
}
