package kept

import (
	"bytes"
	"encoding/binary"

	"devtool/redact/internal/match"
)

// view is one reading of a text. A text with conflict markers has one for each
// side, since a value belongs on every side that has its line.
type view struct {
	spots []*spot
	lines map[uint64]bool // the hash of each line that can be a neighbour
}

// side is a part of a merge conflict, or bothSides for the text around it.
type side int

const (
	bothSides side = iota
	ourSide
	baseSide
	theirSide
)

// survey describes each placeholder of a text.
func survey(text []byte) []view {
	placeholders := match.FindPlaceholders(text)
	if len(placeholders) == 0 {
		return nil
	}
	sides := []side{ourSide}
	if bytes.Contains(text, []byte("\n>>>>>>> ")) {
		sides = append(sides, baseSide, theirSide)
	}
	var views []view
	for _, shown := range sides {
		views = append(views, surveySide(text, placeholders, shown, len(sides) > 1))
	}
	return views
}

func surveySide(text []byte, placeholders []match.Span, shown side, conflicted bool) view {
	s := surveyor{view: view{lines: map[uint64]bool{}}}
	var line match.Span
	current, next := bothSides, 0
	for content := range bytes.Lines(text) {
		line = match.Span{Start: line.End, End: line.End + len(content)}
		var spots []*spot
		for ; next < len(placeholders) && placeholders[next].Start < line.End; next++ {
			found := newSpot(text, placeholders[next], line)
			found.index = next
			spots = append(spots, found)
		}
		if started, isMarker := sideAfter(content, current); conflicted && isMarker {
			current = started
		} else if current == bothSides || current == shown {
			s.addLine(content, spots)
		}
	}
	countTwins(s.spots)
	return s.view
}

// sideAfter reads a conflict marker.
func sideAfter(line []byte, current side) (next side, isMarker bool) {
	switch marker := string(head(line, len("<<<<<<<"))); {
	case marker == "<<<<<<<":
		return ourSide, true
	case current == bothSides:
		return current, false
	case marker == "|||||||":
		return baseSide, true
	case marker == "=======":
		return theirSide, true
	case marker == ">>>>>>>":
		return bothSides, true
	}
	return current, false
}

// surveyor gives each spot its neighbours and its heading, line by line.
type surveyor struct {
	view
	blocks  []block // those that are open, the outermost first
	above   uint64
	apart   bool    // a line without words has come since above
	waiting []*spot // those without a line below yet
	parted  int     // how many of waiting are known to be apart from it
}

// block is a line, and the lines indented under it.
type block struct {
	indent  int
	heading uint64
	// unnamed marks a lone bracket, such as opens an object in a list. The first line inside names it.
	unnamed bool
}

func (s *surveyor) addLine(line []byte, spots []*spot) {
	words := bytes.TrimRight(squeeze(head(line, contextReach)), ",;")
	heading := s.enter(line, words, len(spots) > 0)
	for _, found := range spots {
		found.place.Heading, found.place.Above, found.aboveApart = heading, s.above, s.apart
	}
	s.spots, s.waiting = append(s.spots, spots...), append(s.waiting, spots...)
	switch {
	case len(spots) > 0:
	case !hasWords(words):
		s.apart = true
		for ; s.parted < len(s.waiting); s.parted++ {
			s.waiting[s.parted].belowApart = true
		}
	default:
		s.above, s.apart = hashOf(words), false
		s.lines[s.above] = true
		for _, found := range s.waiting {
			found.place.Below = s.above
		}
		s.waiting, s.parted = nil, 0
	}
}

// enter opens a line's block, and returns the heading that the line stands under.
func (s *surveyor) enter(line, words []byte, hasPlaceholder bool) uint64 {
	if len(words) == 0 {
		return 0
	}
	indent := len(line) - len(bytes.TrimLeft(line, " \t"))
	if indent == 0 && !hasPlaceholder && isSection(words) {
		indent = -1 // it holds lines that are not indented
	}
	depth := len(s.blocks)
	for depth > 0 && s.blocks[depth-1].indent >= indent {
		depth--
	}
	var heading uint64
	name, _, _ := bytes.Cut(words, []byte("(")) // a function keeps its name when its parameters change
	if depth > 0 {
		parent := &s.blocks[depth-1]
		if parent.unnamed && !hasPlaceholder && hasWords(name) {
			parent.heading, parent.unnamed = nested(parent.heading, name), false
		}
		heading = parent.heading
	}
	if isComment(words) {
		return heading
	}
	opened := block{indent: indent, heading: heading}
	if hasWords(name) {
		opened.heading = nested(heading, name)
	} else {
		opened.unnamed = indent > 0
	}
	s.blocks = append(s.blocks[:depth], opened)
	return heading
}

func nested(outer uint64, name []byte) uint64 {
	return hashOf(append(binary.BigEndian.AppendUint64(nil, outer), name...))
}

func isSection(words []byte) bool { return words[0] == '[' && words[len(words)-1] == ']' }

func isComment(words []byte) bool {
	return words[0] == '#' || words[0] == ';' || bytes.HasPrefix(words, []byte("//"))
}

// countTwins sets the parts of a place that compare it with the others.
func countTwins(spots []*spot) {
	sameKey, samePlace := map[key]int{}, map[exactPlace]int{}
	for _, s := range spots {
		sameKey[s.key()]++
		samePlace[exactPlace{s.alias, s.place}]++
	}
	seen := map[exactPlace]int{}
	for _, s := range spots {
		twins := exactPlace{s.alias, s.place}
		s.place.Alone = sameKey[s.key()] == 1
		s.place.Nth, s.place.Of = seen[twins], samePlace[twins]
		seen[twins]++
	}
}
