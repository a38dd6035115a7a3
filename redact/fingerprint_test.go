package redact

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"devtool/internal/report"
)

// fingerprintsIn scans a new folder that has one file.
func fingerprintsIn(t *testing.T, text string) (all []string) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	if err := os.WriteFile(filepath.Join(dir, "app.env"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	result, err := r.Scan(t.Context(), nil)
	if err != nil || len(result.Findings) == 0 {
		t.Fatalf("nothing was found in %q: %v", text, err)
	}
	for _, f := range report.NewDocument(result.Findings).Findings {
		all = append(all, f.Fingerprint)
	}
	return all
}

const (
	oneToken   = "ghp_" + "k3Jd8sLq0ZxV7bNm2WcR5tYh9GfA4pEu6IoT"
	otherToken = "ghp_" + "Vb7Qw2Zr9LmX4cKd0TyH6nJs3FgP8aEi5UoR"
)

func TestAFingerprintStaysWhenItsLineMoves(t *testing.T) {
	before := fingerprintsIn(t, "A="+oneToken+"\nDB_PASSWORD=tr0ub4dor&3x\n")
	after := fingerprintsIn(t, "MAIL_PASSWORD=c0rrect-h0rse9\r\n\r\nB="+otherToken+"\r\nC="+oneToken+"\r\n  DB_PASSWORD = 'tr0ub4dor&3x'\r\n")
	if len(before) != 2 || !slices.Equal(before, after[2:]) {
		t.Errorf("%v became %v", before, after)
	}
}

func TestAFingerprintCannotConfirmAPassword(t *testing.T) {
	for _, line := range [][2]string{{"DB_PASSWORD=", "\n"}, {"URL=postgres://app:", "@db.corp.io/main\n"}} {
		one := fingerprintsIn(t, line[0]+"Summer2024-at-the-Lakeside"+line[1])
		if other := fingerprintsIn(t, line[0]+"Winter1999-in-Oslo"+line[1]); !slices.Equal(one, other) {
			t.Errorf("after %s it depends on the value", line[0])
		}
	}
}

func TestEachFindingOfAFileHasItsOwnFingerprint(t *testing.T) {
	all := fingerprintsIn(t, "A="+oneToken+"\nA="+oneToken+"\nDB_PASSWORD=tr0ub4dor&3x\nDB_PASSWORD=c0rrect-h0rse9\n")
	all = append(all, fingerprintsIn(t, "A="+otherToken+"\n")...)
	slices.Sort(all)
	if len(slices.Compact(all)) != 5 {
		t.Errorf("got %v", all)
	}
}
