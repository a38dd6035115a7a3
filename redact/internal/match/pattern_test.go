package match

import "testing"

func TestALineEndBetweenTwoClassesMatches(t *testing.T) {
	pattern, err := Compile(`\d+\n[a-z]+`, false)
	if err != nil {
		t.Fatal(err)
	}
	scanner := NewSet([]*Rule{{ID: "p", Own: true, Pattern: pattern}}).NewScanner()
	for _, text := range []string{"12\nab", "12\r\nab"} {
		if found := scanner.Find("", []byte(text)); len(found) != 1 || found[0].Len() != len(text) {
			t.Errorf("%q gave %v", text, found)
		}
	}
}
