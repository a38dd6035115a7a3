package spelling

import (
	"slices"
	"strings"
)

// Matcher finds any spelling of many names in one pass, at a cost that does
// not grow with their number. It hashes each run of letters and digits without
// regard to case, and goes on over a separator while some name starts that way.
type Matcher struct {
	letter [256]bool
	filter [filterWords]uint64 // a bit for each key of ids, so that most words never reach the map
	ids    map[uint64][]int    // by hash; none for the start of a longer name
}

const (
	filterWords  = 1 << 12
	hashPrime    = 1099511628211
	lowerCaseBit = 0x20
	separators   = "-_. :"
	maxSeparator = 3 // as in the anchor "tips---tricks"
)

// NewMatcher makes a Matcher that knows no name yet.
func NewMatcher() *Matcher {
	m := &Matcher{ids: map[uint64][]int{}}
	for c := range m.letter {
		m.letter[c] = isAlphanumeric(byte(c))
	}
	return m
}

func filterBit(hash uint64) (word, bit uint64) {
	return hash >> 20 % filterWords, 1 << (hash >> 32 % 64)
}

// Add has Find report id for each spelling of name.
func (m *Matcher) Add(name string, id int) {
	var hash uint64
	for _, word := range Words(name) {
		for _, c := range []byte(word) {
			if m.letter[c] {
				hash = (hash + uint64(c|lowerCaseBit)) * hashPrime
			}
		}
		index, bit := filterBit(hash)
		m.filter[index] |= bit
		m.ids[hash] = slices.Clip(m.ids[hash])
	}
	if hash != 0 && !slices.Contains(m.ids[hash], id) {
		m.ids[hash] = append(m.ids[hash], id)
	}
}

// Find reports each place where a name stands. Several goroutines may call it.
func (m *Matcher) Find(text []byte, found func(id, start, end int)) {
	for start := 0; start < len(text); start++ {
		if !m.letter[text[start]] {
			continue
		}
		hash, end := m.hashRun(0, text, start)
		if index, bit := filterBit(hash); m.filter[index]&bit != 0 {
			m.follow(hash, text, start, end, found)
		}
		start = end
	}
}

func (m *Matcher) hashRun(hash uint64, text []byte, at int) (sum uint64, end int) {
	for ; at < len(text) && m.letter[text[at]]; at++ {
		hash = (hash + uint64(text[at]|lowerCaseBit)) * hashPrime
	}
	return hash, at
}

// follow reports the names that end here, and tries the next word for as long as a name goes on.
func (m *Matcher) follow(hash uint64, text []byte, start, end int, found func(id, start, end int)) {
	for {
		ids, known := m.ids[hash]
		for _, id := range ids {
			found(id, start, end)
		}
		next := end
		for next < min(len(text), end+maxSeparator) && strings.IndexByte(separators, text[next]) >= 0 {
			next++
		}
		if !known || next == len(text) || !m.letter[text[next]] {
			return
		}
		hash, end = m.hashRun(hash, text, next)
	}
}
