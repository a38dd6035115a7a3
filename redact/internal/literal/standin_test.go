package literal

import "testing"

func TestANameInBracketsOrGuillemetsIsAPlaceholder(t *testing.T) {
	for value, want := range map[string]bool{"<db-pw7>": true, "[db-pw7]": true, "«db-pw7»": true, "«db-pw7": false, "db-pw7": false} {
		if got := IsPlaceholder([]byte(value)); got != want {
			t.Errorf("IsPlaceholder(%q) = %v", value, got)
		}
	}
}
