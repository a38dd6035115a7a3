package linediff

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestHunksAreTight(t *testing.T) {
	got := Diff(Lines([]byte("a\nb\nc\nd\n")), Lines([]byte("a\n\xff\nc\nd\ne")))
	if want := []Hunk{{1, 2, 1, 2}, {4, 4, 4, 5}}; !slices.Equal(got, want) {
		t.Fatalf("got %v", got)
	}
}

func TestApplyingTheHunksGivesTheNewText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	text := func() (lines []string) {
		for range random.IntN(20) {
			lines = append(lines, string(rune('a'+random.IntN(8))))
		}
		return lines
	}
	for range 500 {
		before, after := text(), text()
		var got []string
		done := 0
		for _, h := range Diff(before, after) {
			got, done = slices.Concat(got, before[done:h.OldStart], after[h.NewStart:h.NewEnd]), h.OldEnd
		}
		if got = append(got, before[done:]...); !slices.Equal(got, after) {
			t.Fatalf("%v to %v gave %v", before, after, got)
		}
	}
}
