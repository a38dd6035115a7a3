//go:build !purego

package match

import "golang.org/x/sys/cpu"

// classify is classifyPortable, with AVX2 where the processor has it.
func (s *byteSet) classify(masks []uint64, data []byte) {
	blocks := 0
	if cpu.X86.HasAVX2 && len(data) >= 64 {
		blocks = len(data) / 64
		var high uint64
		if s.high {
			high = ^high
		}
		classifyAVX2(&masks[0], &data[0], blocks, &s.low, high)
	}
	s.classifyPortable(masks[blocks:], data[blocks*64:])
}

//go:noescape
func classifyAVX2(masks *uint64, data *byte, blocks int, low *[16]byte, high uint64)

// sift is siftPortable, with AVX2 where the processor has it.
func (t *anchorTable) sift(masks []uint64, data []byte) {
	if !cpu.X86.HasAVX2 {
		t.siftPortable(masks, data)
		return
	}
	siftAVX2(&masks[0], &data[0], len(masks)*8, &t.followers[0])
}

//go:noescape
func siftAVX2(masks *uint64, data *byte, octets int, followers *uint8)
