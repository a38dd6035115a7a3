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

func TestOnlyAPatternThatAsksForLineEndsCrossesThem(t *testing.T) {
	for source, want := range map[string]int{
		`BEGIN[\s\S]*?END`: 1,
		`BEGIN[\w\W]+END`:  1,
		`(?s)BEGIN.*END`:   1,
		`BEGIN.*END`:       0,
		`BEGIN[^"]*END`:    0,
		`BEGIN\s+x\s+END`:  0,
	} {
		if got := countMatches(t, source, "BEGIN\nx\nEND\n"); got != want {
			t.Errorf("%s: %d matches, want %d", source, got, want)
		}
	}
}
