package chat

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSplitPrefersLinesThenWords(t *testing.T) {
	if got := Split("one two\nthree four five", 12); !slices.Equal(got, []string{"one two\n", "three four ", "five"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("🙂🙂🙂 é\n\n a", uint8(3))
	f.Fuzz(func(t *testing.T, text string, limit uint8) {
		parts := Split(text, int(limit)+2)
		for _, part := range parts {
			if part == "" || Units(part) > int(limit)+2 || utf8.ValidString(text) && !utf8.ValidString(part) {
				t.Errorf("bad part %q", part)
			}
		}
		if strings.Join(parts, "") != text {
			t.Errorf("got %q", parts)
		}
	})
}
