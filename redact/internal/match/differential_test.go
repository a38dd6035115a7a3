package match

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

func randomExpression(random *rand.Rand, depth int) string {
	var b strings.Builder
	for range 1 + random.IntN(4) {
		atom := pick(random, "abc", "key", "sk", "a", "b", "é", "жук", " ", "-", `\d`, `\w`, `\s`, `\S`, ".", "[ab]", "[^a]", "[k-s]", "1", "12")
		if depth > 0 && random.IntN(4) == 0 {
			atom = randomExpression(random, depth-1)
			if random.IntN(2) == 0 {
				atom += "|" + randomExpression(random, depth-1)
			}
		}
		b.WriteString("(?:" + atom + ")" + pick(random, "", "", "", "", "", "+", "*", "?", "+?", "{2}", "{1,3}", "{3,}", "{0,9}"))
		b.WriteString(pick(random, "", "", "", "", "", "", "", "", "", "", "", "", `\b`, `\B`, "^", "$"))
	}
	return b.String()
}

func randomText(random *rand.Rand) []byte {
	var b bytes.Buffer
	for range random.IntN(400) {
		b.WriteString(pick(random, "abc", "ABC", "key", "KEY", "\u212Aey", "sk", "\u017Fk", "a", "b", "é", "É", "жук", "ЖУК",
			" ", " ", "-", "1", "12", "1212", "\n", "\r\n", "\xe9", "\t", "_"))
	}
	return b.Bytes()
}

// plainMatches is the reference: package regexp, with no filter and no windows.
func plainMatches(re *regexp.Regexp, data []byte, byLine bool) (spans []Span) {
	text, offsets := decodeCodePage(data)
	parts := [][]int{{0, len(text)}}
	if byLine {
		parts = regexp.MustCompile(`[^\r\n]+`).FindAllIndex(text, -1)
	}
	for _, part := range parts {
		for _, m := range re.FindAllIndex(text[part[0]:part[1]], -1) {
			span := Span{int(offsets[part[0]+m[0]]), int(offsets[part[0]+m[1]])}
			if bytes.HasPrefix(data[span.End-1:], []byte("\r\n")) {
				span.End--
			}
			if span.Len() > 0 {
				spans = append(spans, span)
			}
		}
	}
	return spans
}

// streamed returns the matches as the windows report them, in the text's own offsets.
func streamed(t *testing.T, s *Scanner, data []byte, window, reach int) (spans []Span) {
	var parts []byte
	err := s.stream("", iotest.HalfReader(bytes.NewReader(data)), window, window, reach, func(w Window) error {
		for _, m := range w.Matches {
			start := len(parts) + m.Start - w.Part.Start
			if want := 1 + bytes.Count(data[:start], []byte("\n")); m.Line != want {
				return fmt.Errorf("match on line %d, want %d", m.Line, want)
			}
			spans = append(spans, Span{start, start + m.Len()})
		}
		parts = append(parts, w.Data[w.Part.Start:w.Part.End]...)
		return nil
	})
	if err != nil || !bytes.Equal(parts, data) {
		t.Fatalf("the parts do not add up to the text: %v", err)
	}
	return spans
}

func checkAgainstRegexp(t *testing.T, source string, raw bool, data []byte) {
	pattern, err := Compile(source, false)
	if raw {
		pattern, err = CompileRaw(source, 0)
	}
	if err != nil || pattern.secret != nil {
		return
	}
	scanner := NewSet([]*Rule{{ID: "r", Own: true, Pattern: pattern}}).NewScanner()
	scanner.text.Decoded = true // regexp knows nothing of encoded runs
	want := plainMatches(regexp.MustCompile(pattern.source), data, !pattern.multiline)
	var got []Span
	for _, m := range scanner.Find("", data) {
		got = append(got, m.Span)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("%q (raw %v) on %q:\n got %v\nwant %v", source, raw, data, got, want)
	}
	reach := 2 * 4 // the promise holds for matches within reach, context included
	for _, span := range want {
		reach = max(reach, span.Len()+2*4)
	}
	if got := streamed(t, scanner, data, 3*reach, reach); !slices.Equal(got, want) {
		t.Fatalf("%q (raw %v) in windows of %d on %q:\n got %v\nwant %v", source, raw, 3*reach, data, got, want)
	}
}

func TestFastPathEqualsPlainRegexpAcrossWindows(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 5))
	for range 1500 {
		source := pick(random, "", "", "(?i)") + randomExpression(random, 2)
		checkAgainstRegexp(t, source, random.IntN(3) == 0, randomText(random))
	}
}

func TestAPatternWithTooManyStatesForItsTableIsStillFound(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 8))
	var data []byte
	for range 20_000 {
		data = append(data, pick(random, "a", "b")...)
	}
	// Each of the last sixteen letters may have started a match.
	checkAgainstRegexp(t, `a[ab]{8}[ab]{7}c`, false, append(data, "abbbbbbbbbbbbbbbc"...))
}

func TestEveryAnchorIsFoundAtOddAndEvenPlaces(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 1))
	anchors := []string{"abc", "key", "keya", "1212", "sk-1", "abckey", "b\n1"}
	table := &anchorTable{}
	for owner, anchor := range anchors {
		table.add(anchor, owner)
	}
	for range 300 {
		data := randomText(random)
		got := make([][]int, len(anchors))
		table.find(data, func(owner int, at Span) { got[owner] = append(got[owner], at.Start) })
		for owner, anchor := range anchors {
			var want []int
			for at := range data {
				if hasPrefixFold(data[at:], anchor) {
					want = append(want, at)
				}
			}
			if !slices.Equal(got[owner], want) {
				t.Fatalf("%q in %q: got %v, want %v", anchor, data, got[owner], want)
			}
		}
	}
}

func TestVectorAndPortableSiftAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	table := &anchorTable{}
	for _, anchor := range []string{"abc", "key", "1212", "жук"} {
		table.add(anchor, 0)
	}
	for range 100 {
		data := append(randomText(random), make([]byte, blockSize+overread)...)
		vector := make([]uint64, (len(data)-overread)/blockSize)
		portable := slices.Clone(vector)
		table.sift(vector, data)
		if table.siftPortable(portable, data); !slices.Equal(vector, portable) {
			t.Fatalf("%q: %x and %x", data, vector, portable)
		}
	}
}

func TestVectorAndPortableClassifyAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 9))
	for range 200 {
		var set byteSet
		for range random.IntN(40) {
			set.add(byte(random.IntN(0x84)))
		}
		data := make([]byte, random.IntN(500))
		for i := range data {
			data[i] = byte(random.IntN(256))
		}
		vector, portable := make([]uint64, 8), make([]uint64, 8)
		set.classify(vector, data)
		set.classifyPortable(portable, data)
		for i, b := range data {
			if !slices.Equal(vector, portable) || (vector[i/64]>>(i%64)&1 == 1) != set.has(b) {
				t.Fatalf("byte %#x at %d with %+v", b, i, set)
			}
		}
	}
}
