package kept

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"devtool/redact/internal/match"
	"devtool/redact/internal/rewrite"
)

// commit does what git and the hook do: it hides the known values of a working
// text, redacts and learns the others, and returns the committed text. A value is V and digits.
func commit(t *testing.T, f *File, path, working string) string {
	t.Helper()
	pattern, err := match.Compile(`V\d+\n\+\d+|V\d+`, false)
	if err != nil {
		t.Fatal(err)
	}
	staged := f.Hide([]byte(working), nil)
	out, err := rewrite.Job{
		Scanner: match.NewSet([]*match.Rule{{ID: "p", Own: true, Pattern: pattern}}).NewScanner(), Path: path,
		Open:   func() (io.Reader, int64, error) { return bytes.NewReader(staged), int64(len(staged)), nil },
		Wanted: func([]byte, match.Match) bool { return true },
	}.Run()
	if err != nil {
		t.Fatal(err)
	}
	redaction := Redaction{Before: staged, When: time.Now()}
	if redaction.After, err = out.Bytes(); err != nil {
		t.Fatal(err)
	}
	for _, r := range out.Replacements {
		redaction.Values = append(redaction.Values, ValueOf(r))
	}
	f.Learn(redaction)
	if filled := f.Fill(redaction.After).Text; string(filled) != working {
		t.Fatalf("%q was committed as %q, and came back as %q", working, redaction.After, filled)
	}
	if hidden := f.Hide([]byte(working), nil); !bytes.Equal(hidden, redaction.After) {
		t.Fatalf("%q was committed as %q, but is hidden as %q", working, redaction.After, hidden)
	}
	return string(redaction.After)
}

// placeholders reads @ as a placeholder.
func placeholders(text string) []byte { return []byte(strings.ReplaceAll(text, "@", "[REDACTED: p]")) }

func TestFillAfterATeammatesEdit(t *testing.T) {
	for _, c := range []struct{ name, path, mine, theirs, want string }{
		{"lines around", "a.txt", "a=V1\nb=V2\n", "new\na=@\nmid\nb=@\nend\n", "new\na=V1\nmid\nb=V2\nend\n"},
		{"reordered", "a.txt", "a=V1\nb=V2\n", "b=@\na=@\n", "b=V2\na=V1\n"},
		{"reformatted", "a.py", "x = f(key='V1')\n", "x  =  f(key=\"@\")  # why\n", "x  =  f(key=\"V1\")  # why\n"},
		{"rest of the line", "a.md", "Call V1 for help.\n", "Call @ at night.\n", "Call V1 at night.\n"},
		{"their own value", "a.txt", "a=V1\n", "b=@\na=@\n", "b=@\na=V1\n"},
		{"another name", "a.txt", "top\na=V1\nend\n", "top\nb=@\nend\n", "top\nb=@\nend\n"},
		{"a copy of the line", "a.txt", "a=V1\n", "a=@\na=@\n", "a=@\na=@\n"},
		{"added quotes go", "a.yaml", "a: V1\n", "z: 1\na: \"@\" # why\n", "z: 1\na: V1 # why\n"},
		{"an edited scalar keeps them", ".env", "U=db://u:V1/h:1\n", "U=\"db://u:@/h:2\"\n", "U=\"db://u:V1/h:2\"\n"},
		{"two in a scalar", "a.yaml", "a: V1 or V2\n", "a: \"@ or @\"\nb: 1\n", "a: V1 or V2\nb: 1\n"},
		{"a JSON comma", "a.json", "{\n \"a\": \"V1\"\n}", "{\n \"z\": 0,\n \"a\": \"@\",\n \"b\": 1\n}", "{\n \"z\": 0,\n \"a\": \"V1\",\n \"b\": 1\n}"},
		{"twins under headings", "a.txt", "x:\n k: V1\ny:\n k: V2\n", "y:\n k: @\nz:\n k: @\nx:\n n: 1\n k: @\n", "y:\n k: V2\nz:\n k: @\nx:\n n: 1\n k: V1\n"},
		{"twins in sections", "a.txt", "[x]\nk=V1\n[y]\nk=V2\n", "[y]\nn=1\nk=@\n", "[y]\nn=1\nk=V2\n"},
		{"another heading", "a.txt", "x:\n k: V1\n", "z:\n k: @\n", "z:\n k: @\n"},
		{"objects in a list", "a.txt", "[\n {\n  n: x\n  k: V1\n }\n]", "[\n {\n  n: z\n  k: @\n },\n {\n  n: x\n  k: @\n }\n]", "[\n {\n  n: z\n  k: @\n },\n {\n  n: x\n  k: V1\n }\n]"},
		{"twins in prose", "a.txt", "x\nk: V1\n\ny\nk: V2\n", "x\nk: @\n\nz\nk: @\n\ny\nk: @\n", "x\nk: V1\n\nz\nk: @\n\ny\nk: V2\n"},
		{"a twin is replaced", "a.txt", "x\nk: V1\ny\nk: V2\n", "z\nk: @\ny\nk: @\n", "z\nk: @\ny\nk: V2\n"},
		{"a bare list", "a.txt", "list\nV1\nV2\nV3\n", "title\nlist\n@\n@\n@\nend\n", "title\nlist\nV1\nV2\nV3\nend\n"},
		{"a bare list grows", "a.txt", "list\nV1\nV2\n", "list\n@\n@\n@\n", "list\n@\n@\n@\n"},
		{"rows", "a.csv", "V1,x\nV2,y\n", "@,y\n@,z\n@,x\n", "V2,y\n@,z\nV1,x\n"},
		{"a conflict", "a.txt", "a=V1\n", "<<<<<<< x\na=@ # 1\n=======\na=@ # 2\n>>>>>>> y\n", "<<<<<<< x\na=V1 # 1\n=======\na=V1 # 2\n>>>>>>> y\n"},
		{"a byte order mark", "a.txt", "a=V1\n", "\uFEFFa=@\n", "\uFEFFa=V1\n"},
		{"CRLF", "a.txt", "a=V1\n+2\nb\n", "a=@\r\nb\r\n", "a=V1\r\n+2\r\nb\r\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := &File{}
			commit(t, f, c.path, c.mine)
			filled := f.Fill(placeholders(c.theirs)).Text
			if !bytes.Equal(filled, placeholders(c.want)) {
				t.Errorf("filled as %q", filled)
			}
			if hidden := f.Hide(filled, nil); !bytes.Equal(hidden, placeholders(c.theirs)) {
				t.Errorf("hidden again as %q", hidden)
			}
		})
	}
}

func TestThousandsOfLikeLinesSurviveAnEditBesideThem(t *testing.T) {
	var rows strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&rows, "V%d,x\n", i)
	}
	f := &File{}
	committed := commit(t, f, "a.txt", "title\n"+rows.String())
	if got := f.Fill([]byte(committed + "end\n")).Text; string(got) != "title\n"+rows.String()+"end\n" {
		t.Errorf("%d placeholders were left", bytes.Count(got, []byte("REDACTED")))
	}
}

func TestFillNamesTheLinesItIsUnsureOf(t *testing.T) {
	f := &File{}
	commit(t, f, "a.txt", "a=V1\n")
	if unsure := f.Fill(placeholders("x\nb=@\n")).Unsure; !slices.Equal(unsure, []int{2}) {
		t.Errorf("a value without a place gave %v", unsure)
	}
	if unsure := f.Fill(placeholders("a=@\nb=@\n")).Unsure; unsure != nil {
		t.Errorf("someone else's placeholder gave %v", unsure)
	}
}

func TestHideLeavesEveryChangeInSight(t *testing.T) {
	f := &File{}
	commit(t, f, "a.yaml", "a: V1\nb: 'V2'\n")
	for working, want := range map[string]string{
		"a: V3\nb: 'V2'\n":                 "a: V3\nb: '@'\n",
		"a: V2\nb: 'V1'\n":                 "a: V2\nb: 'V1'\n",
		"a: V12\nb: 'V23'\n":               "a: V12\nb: 'V23'\n",
		"a: V1\nb: 'V2'\nc: V1\n":          "a: \"@\"\nb: '@'\nc: V1\n",
		"a: 'V1'\nb: V2\n":                 "a: '@'\nb: V2\n",
		"a: V1 and more\n":                 "a: V1 and more\n",
		"a: V1 # devtool:allow\nb: 'V2'\n": "a: V1 # devtool:allow\nb: '@'\n",
	} {
		if got := f.Hide([]byte(working), nil); !bytes.Equal(got, placeholders(want)) {
			t.Errorf("%q was hidden as %q", working, got)
		}
	}
	if got := f.Hide([]byte("a: V1\nb: 'V2'\n"), []byte("a: V1\n")); !bytes.Equal(got, placeholders("a: V1\nb: '@'\n")) {
		t.Errorf("a value that is staged in the open was hidden as %q", got)
	}
}

func TestARotatedValueNeverComesBack(t *testing.T) {
	f := &File{}
	old := commit(t, f, "a.txt", "top\na=V1\nb=V1\n")
	commit(t, f, "a.txt", "other\na=V2\nb=V1\n")
	if got := string(f.Fill([]byte(old)).Text); got != "top\na=V2\nb=V1\n" {
		t.Errorf("the old version was filled as %q", got)
	}
	if listing := string(f.Listing()); listing != "a=V2\n(earlier) a=V1\nb=V1\n" {
		t.Errorf("the listing is %q", listing)
	}
}

// commit checks the round trip, here for texts full of twins.
func TestEveryCommittedTextComesBack(t *testing.T) {
	shapes := []string{"k: V%d", "j: 'V%d'", "  k: V%d", "- V%d", "V%d", "n: V%d V1", "x%d:", "w%d: 1", "# %d"}
	for seed := range uint64(60) {
		random, f := rand.New(rand.NewPCG(seed, 0)), &File{}
		var lines []string
		for range 25 {
			at := random.IntN(len(lines) + 1)
			removed := min(len(lines)-at, random.IntN(2))
			lines = slices.Replace(lines, at, at+removed, fmt.Sprintf(shapes[random.IntN(len(shapes))], random.IntN(4)))
			commit(t, f, []string{"a.txt", ".env"}[seed%2], strings.ReplaceAll(strings.Join(lines, "\n"), ": ", []string{": ", "="}[seed%2])+"\n")
		}
	}
}

func TestTheStoreKeepsAnyBytesOutOfSight(t *testing.T) {
	s := Store{Path: filepath.Join(t.TempDir(), "values.json")}
	const path, working = "caf\xe9", "caf\xe9=V12345678\n"
	var committed string
	err := s.Update(t.Context(), func(values *Values) error {
		f, err := values.File(path)
		committed = commit(t, f, "a.txt", working)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if onDisk, _ := os.ReadFile(s.Path); len(onDisk) == 0 || bytes.Contains(onDisk, []byte("12345678")) {
		t.Errorf("the store holds %q", onDisk)
	}
	values, err := s.Load()
	if err != nil {
		t.Fatal(err)
	}
	f, err := values.File(path)
	if err != nil || string(f.Fill([]byte(committed)).Text) != working {
		t.Errorf("the value did not come back: %v", err)
	}
}
