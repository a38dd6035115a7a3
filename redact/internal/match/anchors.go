package match

import (
	"encoding/binary"
	"math"
	"strings"
)

// gramSize is how many bytes of an anchor the first look-up uses.
const gramSize = 3

// anchorTable finds many literals in one pass, in any ASCII letter case. Each
// is filed under a hash of its rarest three bytes, so that most positions cost
// one multiplication and one look-up in a table that stays in the cache.
type anchorTable struct {
	slots  [1 << 16]uint8 // by hash: an index into chains, 0 for none
	chains [256][]anchor
	used   int
}

type anchor struct {
	text   string // in lower case
	gram   uint32
	offset int // of the gram in text
	owner  int
}

// fold keeps three bytes and drops the bit that tells letter case.
func fold(word uint32) uint32 { return word<<8 | 0x20202000 }

func hash(word uint32) uint16 { return uint16(fold(word) * 0x9E3779B1 >> 16) }

func (t *anchorTable) add(text string, owner int) {
	a := anchor{text: lowerASCII(text), owner: owner}
	rarest := math.Inf(1)
	for i := range len(text) - gramSize + 1 {
		if p := share(a.text[i]) * share(a.text[i+1]) * share(a.text[i+2]); p < rarest {
			rarest, a.offset = p, i
		}
	}
	word := binary.LittleEndian.Uint32([]byte(a.text[a.offset:a.offset+gramSize] + "\x00"))
	a.gram = fold(word)
	slot := &t.slots[hash(word)]
	if *slot == 0 {
		*slot = uint8(t.used%255 + 1)
		t.used++
	}
	t.chains[*slot] = append(t.chains[*slot], a)
}

// find reports each place of each anchor, in the order of their grams.
func (t *anchorTable) find(data []byte, found func(owner int, at Span)) {
	var candidates [512]int32
	for at := 0; at+gramSize <= len(data); {
		n, advanced := t.sift(data[at:], &candidates)
		for _, offset := range candidates[:n] {
			t.confirm(data, at+int(offset), binary.LittleEndian.Uint32(data[at+int(offset):]), found)
		}
		if at += advanced; advanced == 0 { // too near the end for a whole word
			var word [4]byte
			copy(word[:], data[at:])
			t.confirm(data, at, binary.LittleEndian.Uint32(word[:]), found)
			at++
		}
	}
}

// sift lists the offsets whose gram has a slot, until the list is nearly full.
func (t *anchorTable) sift(data []byte, candidates *[512]int32) (n, advanced int) {
	slots := &t.slots
	at := 0
	for ; at+12 <= len(data) && n <= len(candidates)-8; at += 8 {
		b := (*[12]byte)(data[at:])
		slot := func(i int) uint64 { return uint64(slots[hash(binary.LittleEndian.Uint32(b[i:]))]) }
		if slot(0)|slot(1)|slot(2)|slot(3)|slot(4)|slot(5)|slot(6)|slot(7) == 0 {
			continue
		}
		for i := range 8 { // without a branch, which would be mispredicted
			candidates[n&511] = int32(at + i)
			n += int((slot(i) + 255) >> 8)
		}
	}
	return n, at
}

func (t *anchorTable) confirm(data []byte, at int, word uint32, found func(int, Span)) {
	chain := t.chains[t.slots[hash(word)]]
	for i := range chain {
		a := &chain[i]
		if start := at - a.offset; a.gram == fold(word) && start >= 0 && hasPrefixFold(data[start:], a.text) {
			found(a.owner, Span{start, start + len(a.text)})
		}
	}
}

func hasPrefixFold(data []byte, lower string) bool {
	if len(data) < len(lower) {
		return false
	}
	for i := range len(lower) {
		if lowerByte(data[i]) != lower[i] {
			return false
		}
	}
	return true
}

func lowerByte(b byte) byte {
	if b-'A' < 26 {
		return b + 'a' - 'A'
	}
	return b
}

func lowerASCII(text string) string {
	lower := []byte(text)
	for i, b := range lower {
		lower[i] = lowerByte(b)
	}
	return string(lower)
}

// share is roughly how much of source code and prose is this byte, in either
// case. It only steers the choice of filters, never a result.
func share(b byte) float64 {
	const commonestFirst = " et0rnsaio\tc,dl.pu\"fm()1x_g/h2b=v:y-3w4k86579{}"
	if i := strings.IndexByte(commonestFirst, lowerByte(b)); i >= 0 {
		return 0.3 / float64(i+3)
	}
	return 0.002
}
