package ascii

import "testing"

func TestATextEndsWithAnyWordOfAList(t *testing.T) {
	const endings List = " .pgpass netrc = "
	tests := map[string]bool{
		"home/.pgpass": true,
		"_netrc":       true,
		"name=":        true,
		"bypass":       false,
		"main.go":      false,
		"":             false,
	}
	for text, want := range tests {
		if got := endings.Ends(text); got != want {
			t.Errorf("Ends(%q) = %v", text, got)
		}
	}
}
