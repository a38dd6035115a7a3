package match

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// gramSize is how many bytes of an anchor the first look-up uses.
const gramSize = 3

// anchorTable finds many literals in one pass, in any ASCII letter case. Each
// is filed under a hash of its rarest three bytes, so that most positions cost
// one multiplication and one look-up in a table that stays in the cache.
type anchorTable struct {
	slots  [1<<16 + 3]uint8 // by hash: an index into chains, 0 for none; padded for loads of four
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
	var masks [64]uint64
	at := 0
	for len(data)-at >= 64+overread {
		words := masks[:min(len(masks), (len(data)-at-overread)/64)]
		t.sift(words, data[at:])
		for _, mask := range words {
			for ; mask != 0; mask &= mask - 1 {
				i := at + bits.TrailingZeros64(mask)
				t.confirm(data, i, binary.LittleEndian.Uint32(data[i:]), found)
			}
			at += 64
		}
	}
	for ; at+gramSize <= len(data); at++ {
		t.confirm(data, at, uint32(data[at])|uint32(data[at+1])<<8|uint32(data[at+2])<<16, found)
	}
}

// overread is how far past its last position sift may read.
const overread = 16

// siftPortable sets a bit for each position whose gram has a slot. It has no
// branch on the text, which would be mispredicted.
func (t *anchorTable) siftPortable(masks []uint64, data []byte) {
	for word := range masks {
		block := (*[64 + 4]byte)(data[word*64:])
		var mask uint64
		for i := 63; i >= 0; i-- {
			mask = mask*2 + (uint64(t.slots[hash(binary.LittleEndian.Uint32(block[i:]))])+255)>>8
		}
		masks[word] = mask
	}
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
func share(b byte) float64 { return shares[lowerByte(b)] }

var shares = func() (shares [256]float64) {
	const commonestFirst = " et0rnsaio\tc,dl.pu\"fm()1x_g/h2b=v:y-3w4k86579{}"
	for b := range shares {
		shares[b] = 0.002
	}
	for rank, b := range []byte(commonestFirst) {
		shares[b] = 0.3 / float64(rank+3)
	}
	return shares
}()
