// Package published gives tests the third-party descriptions that
// scripts/test-data.sh has put in the cache.
package published

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
)

// The files, under the names that the script gives them.
const (
	GitHubREST    = "github-rest-24.0.0.json"
	GitHubGraphQL = "github-16.0.0.graphql"
	SARIF         = "sarif-2.1.0-rtm.5.json"
)

// folder is settled before a test can move HOME.
var folder = filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(os.Getenv("HOME"), ".cache")), "devtool-build", "test-data")

// Read returns a file. Without it a plain `go test` skips the test; under make or in CI it fails.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		if os.Getenv("CI") == "true" || os.Getenv("MAKELEVEL") != "" {
			t.Fatalf("%v; run scripts/test-data.sh", err)
		}
		t.Skipf("%v; run scripts/test-data.sh", err)
	}
	return data
}
