package git

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"io"
	"math"
	"os"
	"path/filepath"
	"sort"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

const (
	maxDeltaChain  = 4096 // git's own limit
	idsPerRead     = 128  // a search ends with one read of this many
	packIndexTable = 8 + 256*4
)

// packSource reads small objects straight from pack files. For the many versions
// of a file it is several times faster than git through a pipe, or go-git. Any
// trouble is left for the next source to explain.
type packSource struct {
	dir    string
	packs  []*pack
	opened bool

	cache    packCache
	inflater inflater
}

type pack struct {
	index, data *os.File
	table       [packIndexTable]byte // a header, then how many ids start with each byte or less
	buffer      [idsPerRead * sha256.Size]byte
}

type packPlace struct {
	pack   *pack
	offset int64
}

type packed struct {
	kind plumbing.ObjectType
	data []byte
}

func (s *packSource) open(id ID) (Object, error) {
	if !s.opened {
		s.openPacks()
	}
	s.cache.turn()
	hash, err := hex.DecodeString(string(id))
	if err != nil || !id.wellFormed() {
		return Object{}, ErrNoObject
	}
	for _, p := range s.packs {
		if offset, ok := p.find(hash); ok {
			object, err := s.read(packPlace{p, offset}, len(hash), 0)
			return Object{object.kind.String(), int64(len(object.data)), bytes.NewReader(object.data)}, err
		}
	}
	return Object{}, ErrNoObject
}

func (s *packSource) openPacks() {
	s.opened = true
	entries, _ := os.ReadDir(s.dir) // with none, every read is a miss
	for _, entry := range entries {
		name, isIndex := strings.CutSuffix(filepath.Join(s.dir, entry.Name()), ".idx")
		if !isIndex {
			continue
		}
		p := &pack{}
		p.index, _ = os.Open(name + ".idx") // a nil file fails each read
		p.data, _ = os.Open(name + ".pack")
		if _, err := p.index.ReadAt(p.table[:], 0); err != nil || string(p.table[:8]) != "\xfftOc\x00\x00\x00\x02" {
			p.table = [packIndexTable]byte{}
		}
		s.packs = append(s.packs, p)
	}
}

// find searches a version 2 index: sorted ids, then checksums, then offsets.
func (p *pack) find(hash []byte) (offset int64, ok bool) {
	upTo := func(first int) int64 { return int64(binary.BigEndian.Uint32(p.table[8+4*first:])) }
	low, size, count := int64(0), int64(len(hash)), upTo(255)
	if hash[0] > 0 {
		low = upTo(int(hash[0]) - 1)
	}
	high := upTo(int(hash[0]))
	buffer := &p.buffer
	at := func(position, n int64) []byte {
		if _, err := p.index.ReadAt(buffer[:n], packIndexTable+position); err != nil {
			clear(buffer[:n])
		}
		return buffer[:n]
	}
	for high-low > idsPerRead {
		if middle := (low + high) / 2; bytes.Compare(hash, at(middle*size, size)) < 0 {
			high = middle
		} else {
			low = middle
		}
	}
	ids := at(low*size, max(high-low, 0)*size)
	i, ok := sort.Find(len(ids)/len(hash), func(i int) int { return bytes.Compare(hash, ids[i*len(hash):][:size]) })
	if !ok {
		return 0, false
	}
	offset = int64(binary.BigEndian.Uint32(at(count*(size+4)+(low+int64(i))*4, 4)))
	if offset > math.MaxInt32 { // an index into a table of wider offsets
		offset = int64(binary.BigEndian.Uint64(at(count*(size+8)+offset&math.MaxInt32*8, 8)))
	}
	return offset, offset > 0
}

func (s *packSource) read(place packPlace, hashSize, depth int) (packed, error) {
	if object, ok := s.cache.get(place); ok {
		return object, nil
	}
	object, base, err := s.readEntry(place, hashSize)
	if err != nil || depth > maxDeltaChain {
		return object, errLeftToGit
	}
	if object.kind.IsDelta() {
		from, err := s.read(packPlace{place.pack, base}, hashSize, depth+1)
		if err != nil {
			return object, err
		}
		if object.data, err = applyDelta(from.data, object.data, s.cache.space); err != nil {
			return object, err
		}
		object.kind = from.kind
	}
	s.cache.put(place, object)
	return object, nil
}

// readEntry inflates one entry and, for a delta, gives its base's offset.
func (s *packSource) readEntry(place packPlace, hashSize int) (object packed, base int64, err error) {
	in := s.inflater.from(io.NewSectionReader(place.pack.data, place.offset, math.MaxInt64-place.offset))
	header, err := binary.ReadUvarint(in) // four bits of size, three of type, then more size
	size := header>>7<<4 | header&15
	if object.kind = plumbing.ObjectType(header >> 4 & 7); err != nil || size > maxWholeSize {
		return object, 0, errLeftToGit
	}
	switch object.kind {
	case plumbing.OFSDeltaObject:
		distance := int64(-1)
		for b := byte(0x80); b&0x80 != 0 && err == nil; distance = (distance+1)<<7 | int64(b&0x7F) {
			b, err = in.ReadByte()
		}
		base = place.offset - distance
	case plumbing.REFDeltaObject:
		hash := make([]byte, hashSize)
		_, err = io.ReadFull(in, hash)
		base, _ = place.pack.find(hash)
	default:
	}
	if err != nil || object.kind.IsDelta() && base <= 0 {
		return object, 0, errLeftToGit
	}
	if err := s.inflater.start(); err != nil {
		return object, 0, err
	}
	object.data = s.cache.space(int(size))
	return object, base, s.inflater.finish(object.data)
}

func (s *packSource) close() {
	for _, p := range s.packs {
		_, _ = p.index.Close(), p.data.Close()
	}
}
