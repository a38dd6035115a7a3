package match

import (
	"bytes"
	"math/bits"
)

// byteSet is a set of ASCII bytes, with all other bytes either in or out. Bit
// h of low[l] stands for the byte 16*h+l, the layout that a vector shuffle reads.
type byteSet struct {
	low  [16]byte
	high bool
}

func setOf(members string) (s byteSet) {
	for i := range len(members) {
		s.add(members[i])
	}
	return s
}

func (s *byteSet) add(b byte) {
	if b >= 0x80 {
		s.high = true
		return
	}
	s.low[b&15] |= 1 << (b >> 4)
}

func (s *byteSet) remove(b byte) { s.low[b&15] &^= 1 << (b >> 4) }

func (s *byteSet) has(b byte) bool {
	if b >= 0x80 {
		return s.high
	}
	return s.low[b&15]>>(b>>4)&1 != 0
}

func (s *byteSet) isFull() bool { return s.high && bytes.Count(s.low[:], []byte{0xFF}) == len(s.low) }

func (s byteSet) union(other byteSet) byteSet {
	for i := range s.low {
		s.low[i] |= other.low[i]
	}
	s.high = s.high || other.high
	return s
}

// classifyPortable sets bit i%64 of masks[i/64] for each data[i] in the set.
func (s *byteSet) classifyPortable(masks []uint64, data []byte) {
	for word := 0; len(data) > 0; word++ {
		block := data[:min(len(data), 64)]
		var mask uint64
		for i, b := range block {
			bit := uint64(s.low[b&15]>>(b>>4)) & 1
			if s.high {
				bit |= uint64(b >> 7)
			}
			mask |= bit << i
		}
		masks[word], data = mask, data[len(block):]
	}
}

// maxRun is the longest run that runs can be asked for.
const maxRun = 32

// runFinder finds runs of bytes from a set, 64 bytes at a time.
type runFinder struct {
	masks, starts []uint64
}

// runs yields each longest run of at least n bytes from the set, n <= maxRun.
func (f *runFinder) runs(data []byte, set *byteSet, n int, yield func(Span)) {
	words := (len(data) + 63) / 64
	if cap(f.masks) <= words {
		f.masks = make([]uint64, words+words/2+1)
		f.starts = make([]uint64, len(f.masks))
	}
	masks, starts := f.masks[:words+1], f.starts[:words+1]
	masks[words] = 0
	set.classify(masks, data)
	copy(starts, masks)
	for covered := 1; covered < n; {
		step := min(covered, n-covered)
		keepFollowed(starts, uint(step))
		covered += step
	}
	for at := nextBit(starts, 0, len(data)); at < len(data); at = nextBit(starts, at, len(data)) {
		start, word := at, at/64
		gaps := ^masks[word] >> (start % 64) << (start % 64)
		for gaps == 0 {
			word++
			gaps = ^masks[word]
		}
		at = word*64 + bits.TrailingZeros64(gaps)
		yield(Span{start, at})
	}
}

// keepFollowed keeps the bits that have another, step places on. It has no
// branch on the text, which would be mispredicted.
func keepFollowed(masks []uint64, step uint) {
	var next uint64
	for i := len(masks) - 1; i >= 0; i-- {
		mask := masks[i]
		masks[i] = mask & (mask>>(step&63) | next<<(-step&63))
		next = mask
	}
}

// nextBit is the first bit from at on that is set, or else end.
func nextBit(masks []uint64, at, end int) int {
	if at >= end {
		return end
	}
	word := uint(at) / 64
	if rest := masks[word] >> (uint(at) % 64); rest != 0 {
		return min(end, at+bits.TrailingZeros64(rest))
	}
	for i, mask := range masks[word+1 : (uint(end)+63)/64] {
		if mask != 0 {
			return min(end, (int(word)+1+i)*64+bits.TrailingZeros64(mask))
		}
	}
	return end
}
