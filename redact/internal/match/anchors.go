package match

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// gramSize is how many bytes of an anchor the first look-up uses.
const gramSize = 3

// anchorTable finds many literals in one pass, in any ASCII letter case. Each is
// filed under its rarest three bytes, its gram. The pass looks at every other
// position only, so the table has the word at each gram and the word one byte
// before it. Most pairs of bytes thus cost one multiplication and one look-up.
type anchorTable struct {
	// followers has, by a gram's hash, a followerBit for each byte that may come
	// next. It is padded for loads of four.
	followers [1<<16 + 3]uint8
	// chains has the first anchor of a chain, by the top of its grams' hash. Anchors count from 1.
	chains  [1 << chainBits]int32
	anchors []anchor
}

const chainBits = 13

type anchor struct {
	text   string // in lower case
	gram   uint32
	next   int32 // in its chain, or 0
	offset int   // of the gram in text
	owner  int
}

// A word is four bytes of text, the first one lowest: a gram and its follower.

// fold keeps the gram and drops the bit that tells letter case.
func fold(word uint32) uint32 { return word<<8 | 0x20202000 }

func hash(word uint32) uint16 { return uint16(fold(word) * 0x9E3779B1 >> 16) }

func followerBit(word uint32) uint32 { return word >> 24 & 7 }

func chainOf(word uint32) uint16 { return hash(word) >> (16 - chainBits) }

// wordAt gives the last gram of a text a zero to follow it.
func wordAt[Text string | []byte](text Text, at int) uint32 {
	word := uint32(text[at]) | uint32(text[at+1])<<8 | uint32(text[at+2])<<16
	if at+gramSize < len(text) {
		word |= uint32(text[at+gramSize]) << 24
	}
	return word
}

func (t *anchorTable) add(text string, owner int) {
	a := anchor{text: lowerASCII(text), owner: owner}
	a.offset = rarestGram(a.text)
	word := wordAt(a.text, a.offset)
	a.gram = fold(word)
	t.expect(word)
	if a.offset+gramSize == len(text) {
		t.followers[hash(word)] = math.MaxUint8
	}
	if a.offset > 0 {
		t.expect(wordAt(a.text, a.offset-1))
	} else {
		for anyByte := range uint32(256) {
			t.expect(word<<8 | anyByte)
		}
	}
	link := &t.chains[chainOf(word)]
	for *link != 0 {
		link = &t.anchors[*link-1].next
	}
	*link = int32(len(t.anchors) + 1)
	t.anchors = append(t.anchors, a)
}

func (t *anchorTable) expect(word uint32) { t.followers[hash(word)] |= 1 << followerBit(word) }

// rarestGram gives the offset of the gram whose two words ordinary text is least
// likely to have. Only a text of three bytes gets 0, as that takes many table entries.
func rarestGram(text string) (offset int) {
	rarest := math.Inf(1)
	for i := 1; i+gramSize <= len(text); i++ {
		likelihood := wordShare(text[i-1:]) + wordShare(text[i:])
		if likelihood < rarest {
			rarest, offset = likelihood, i
		}
	}
	return offset
}

// wordShare is roughly how often the table takes ordinary text for the word that text starts with.
func wordShare(text string) float64 {
	const sharingABit = 0.1 // of all bytes, besides the follower itself
	gram := share(text[0]) * share(text[1]) * share(text[2])
	if len(text) == gramSize {
		return gram
	}
	return gram * (share(text[gramSize]) + sharingABit)
}

const (
	// blockSize is how much text one mask of sift stands for, with a bit for each pair of bytes.
	blockSize = 128
	// overread is how far past its last block sift may read.
	overread = 16
)

// find reports each place of each anchor, in the order of their grams.
func (t *anchorTable) find(data []byte, found func(owner int, at Span)) {
	var buffer [32]uint64
	at := 0
	for len(data)-at >= blockSize+overread {
		masks := buffer[:min(len(buffer), (len(data)-at-overread)/blockSize)]
		t.sift(masks, data[at:])
		for _, mask := range masks {
			for ; mask != 0; mask &= mask - 1 {
				pair := at + 2*bits.TrailingZeros64(mask)
				words := binary.LittleEndian.Uint64(data[pair:])
				first, second := uint32(words), uint32(words>>8)
				if t.chains[chainOf(first)] != 0 {
					t.confirm(data, pair, first, found)
				}
				if t.chains[chainOf(second)] != 0 {
					t.confirm(data, pair+1, second, found)
				}
			}
			at += blockSize
		}
	}
	for ; at+gramSize <= len(data); at++ {
		word := wordAt(data, at)
		if t.expects(word) != 0 {
			t.confirm(data, at, word, found)
		}
	}
}

// expects is 1 for a word that may be an anchor's, and else 0.
func (t *anchorTable) expects(word uint32) uint8 {
	return t.followers[hash(word)] >> followerBit(word) & 1
}

// siftPortable sets a bit for each pair of bytes that starts an expected word. It
// has no branch on the text, which would be mispredicted.
func (t *anchorTable) siftPortable(masks []uint64, data []byte) {
	for n := range masks {
		block := (*[blockSize + 4]byte)(data[n*blockSize:])
		var mask uint64
		for i := blockSize - 2; i >= 0; i -= 2 {
			mask = mask*2 + uint64(t.expects(binary.LittleEndian.Uint32(block[i:])))
		}
		masks[n] = mask
	}
}

func (t *anchorTable) confirm(data []byte, at int, word uint32, found func(int, Span)) {
	for link := t.chains[chainOf(word)]; link != 0; {
		a := &t.anchors[link-1]
		start := at - a.offset
		if a.gram == fold(word) && start >= 0 && hasPrefixFold(data[start:], a.text) {
			found(a.owner, Span{start, start + len(a.text)})
		}
		link = a.next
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
