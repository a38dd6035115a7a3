package git

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"os"
	"sort"
)

// A version 2 index has a header, a fan-out table of how many ids start with each
// byte or a lower one, and then four arrays: sorted ids, checksums, offsets, and
// the offsets that are too wide for the third.
const (
	indexHeader    = "\xfftOc\x00\x00\x00\x02"
	countSize      = 4
	checksumSize   = 4
	offsetSize     = 4
	wideOffsetSize = 8
	wideOffsetFlag = 1 << 31
	indexTableSize = 8 + 256*countSize // the header and the fan-out table

	// idsPerRead is where a search stops halving: a page of ids costs no more to read than one.
	idsPerRead = 128
)

// packIndex finds objects in a pack. It searches the file in place, since loading
// it takes longer than most commands do.
type packIndex struct {
	file   *os.File
	table  [indexTableSize]byte
	buffer [idsPerRead * sha256.Size]byte
}

// open leaves an index that it cannot read empty.
func (x *packIndex) open(path string) {
	x.file, _ = os.Open(path) // a nil file fails each read
	_, err := x.file.ReadAt(x.table[:], 0)
	if err != nil || !bytes.HasPrefix(x.table[:], []byte(indexHeader)) {
		clear(x.table[:])
	}
}

// countUpTo is how many ids start with this byte or a lower one.
func (x *packIndex) countUpTo(first int) int64 {
	if first < 0 {
		return 0
	}
	return int64(binary.BigEndian.Uint32(x.table[len(indexHeader)+countSize*first:]))
}

// read gives n bytes of the arrays, valid until the next read: zeros if it fails.
func (x *packIndex) read(position, n int64) []byte {
	data := x.buffer[:n]
	if _, err := x.file.ReadAt(data, indexTableSize+position); err != nil {
		clear(data)
	}
	return data
}

// find gives an object's offset in the pack, or 0.
func (x *packIndex) find(hash []byte) int64 {
	row, ok := x.search(hash)
	if !ok {
		return 0
	}
	count := x.countUpTo(0xFF)
	offsets := count * int64(len(hash)+checksumSize)
	offset := int64(binary.BigEndian.Uint32(x.read(offsets+row*offsetSize, offsetSize)))
	if offset&wideOffsetFlag == 0 {
		return offset
	}
	wideOffsets := offsets + count*offsetSize
	wideRow := offset &^ wideOffsetFlag
	return max(0, int64(binary.BigEndian.Uint64(x.read(wideOffsets+wideRow*wideOffsetSize, wideOffsetSize))))
}

// search gives the row of hash among the sorted ids.
func (x *packIndex) search(hash []byte) (row int64, ok bool) {
	size := int64(len(hash))
	low := x.countUpTo(int(hash[0]) - 1)
	high := x.countUpTo(int(hash[0]))
	for high-low > idsPerRead {
		middle := (low + high) / 2
		if bytes.Compare(hash, x.read(middle*size, size)) < 0 {
			high = middle
		} else {
			low = middle
		}
	}
	ids := x.read(low*size, max(high-low, 0)*size)
	i, ok := sort.Find(len(ids)/len(hash), func(i int) int {
		return bytes.Compare(hash, ids[i*len(hash):][:size])
	})
	return low + int64(i), ok
}
