package baseline

import (
	"maps"
	"strings"
	"testing"
)

func FuzzAnyPathAndRuleComeBack(f *testing.F) {
	f.Add("src/a b.go", "github-pat")
	f.Add("#notes/%2F\n\xff", "my rule\u00a0")
	f.Fuzz(func(t *testing.T, path, rule string) {
		if path == "" || rule == "" {
			t.Skip()
		}
		entry := Entry{Path: path, Rule: rule, Digest: "abc"}
		if got, err := decode(encode([]Entry{entry, entry}), "file"); err != nil || !maps.Equal(got, Baseline{entry: 2}) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func TestAnEntryMayNameItsCommit(t *testing.T) {
	commit := strings.Repeat("0a", 20)
	text := commit + ":a%20b:c r 123\n" + commit + ": r 456\nabc:d r 789\n"
	want := Baseline{{"a b:c", "r", "123", commit}: 1, {"", "r", "456", commit}: 1, {"abc:d", "r", "789", ""}: 1}
	if got, err := decode(text, "file"); err != nil || !maps.Equal(got, want) {
		t.Fatalf("got %v, %v", got, err)
	}
}

func FuzzWhatIsReadIsWrittenTheSame(f *testing.F) {
	f.Add(header + "a%20b.txt\tgithub-pat  0A1\n\nb c d\n")
	f.Add("<<<<<<< HEAD\na %zz c\n")
	f.Fuzz(func(t *testing.T, text string) {
		first, err := decode(text, "file")
		if err != nil {
			return
		}
		var entries []Entry
		for entry, times := range first {
			for range times {
				entries = append(entries, entry)
			}
		}
		if second, err := decode(encode(entries), "file"); err != nil || !maps.Equal(first, second) {
			t.Fatalf("%v became %v, %v", first, second, err)
		}
	})
}
