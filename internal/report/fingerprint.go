package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
)

// fingerprints gives each of the sorted findings one of its own. Services drop a
// finding whose fingerprint they have seen, so repeats are numbered in order.
func fingerprints(findings []Finding) []string {
	all := make([]string, len(findings))
	seen := map[string]int{}
	for i, f := range findings {
		base := cmp.Or(f.Fingerprint, digest(f.Rule, f.File, f.Commit, f.Message))
		seen[base]++
		all[i] = base
		if seen[base] > 1 {
			all[i] += ":" + strconv.Itoa(seen[base])
		}
	}
	return all
}

func digest(parts ...string) string {
	const kept = 16 // bytes: too many for two findings to share by chance
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:kept])
}
