package originals

import (
	"strings"
	"testing"
)

func TestUndoKeepsLaterEditsAndNeverGuesses(t *testing.T) {
	const p = "[REDACTED: p]"
	saved := Saved{Original: []byte("a=111\nb=222\nend\n"), Redacted: []byte("a=" + p + "\nb=" + p + "\nend\n")}
	for current, want := range map[string]string{
		"a=@\nb=@\nend\n":            "a=111\nb=222\nend\n",
		"new\na=@\nmid\nb=@\n":       "new\na=111\nmid\nb=222\n",
		"a=@ # why\nb=@\nend\n":      "a=111 # why\nb=222\nend\n",
		"b=@\na=@\nend\n":            "b=222\na=111\nend\n",
		"a=@\nend\n":                 "",
		"x=@\nnew\ny=@\nend\n":       "",
		"b=@ # why\na=@ # so\nend\n": "",
	} {
		got, ok := saved.Undo([]byte(strings.ReplaceAll(current, "@", p)))
		if string(got) != want || ok != (want != "") {
			t.Errorf("%q gave %q, %v", current, got, ok)
		}
	}
}
