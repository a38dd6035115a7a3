package git

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

const maxDeltaChain = 4096 // git's own limit

// packSource reads small objects straight from pack files. For the many versions
// of a file it is several times faster than git through a pipe, or go-git. Any
// trouble is left for git to explain.
type packSource struct {
	dir    string
	packs  []*pack
	opened bool

	cache    packCache
	inflater inflater
}

type pack struct {
	index packIndex
	data  *os.File
}

type packPlace struct {
	pack   *pack
	offset int64
}

type packedObject struct {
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
		if offset := p.index.find(hash); offset > 0 {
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
		p.index.open(name + ".idx")
		p.data, _ = os.Open(name + ".pack") // a nil file fails each read
		s.packs = append(s.packs, p)
	}
}

// read gives the object at place, with its chain of deltas applied.
func (s *packSource) read(place packPlace, hashSize, depth int) (packedObject, error) {
	if object, ok := s.cache.get(place); ok {
		return object, nil
	}
	object, baseOffset, err := s.readEntry(place, hashSize)
	if err != nil || depth > maxDeltaChain {
		return object, errLeftToGit
	}
	if object.kind.IsDelta() {
		base, err := s.read(packPlace{place.pack, baseOffset}, hashSize, depth+1)
		if err != nil {
			return object, err
		}
		object.kind = base.kind
		object.data, err = applyDelta(base.data, object.data, s.cache.space)
		if err != nil {
			return object, err
		}
	}
	s.cache.put(place, object)
	return object, nil
}

// readEntry inflates one entry and, for a delta, gives its base's offset.
func (s *packSource) readEntry(place packPlace, hashSize int) (object packedObject, baseOffset int64, err error) {
	s.inflater.input.Reset(io.NewSectionReader(place.pack.data, place.offset, math.MaxInt64-place.offset))
	// From its low end, the header has four bits of size, three of type, and the rest of the size.
	header, err := binary.ReadUvarint(&s.inflater.input)
	size := header>>7<<4 | header&0b1111
	object.kind = plumbing.ObjectType(header >> 4 & 0b111)
	if err != nil || size > maxWholeSize {
		return object, 0, errLeftToGit
	}
	if object.kind.IsDelta() {
		baseOffset, err = s.readBaseOffset(place, object.kind, hashSize)
		if err != nil || baseOffset <= 0 {
			return object, 0, errLeftToGit
		}
	}
	if err := s.inflater.start(); err != nil {
		return object, 0, err
	}
	object.data = s.cache.space(int(size))
	return object, baseOffset, readToEnd(s.inflater.stream, object.data)
}

// readBaseOffset reads how a delta names its base: by id, or by its distance back in the pack.
func (s *packSource) readBaseOffset(place packPlace, kind plumbing.ObjectType, hashSize int) (int64, error) {
	if kind == plumbing.REFDeltaObject {
		hash := make([]byte, hashSize)
		_, err := io.ReadFull(&s.inflater.input, hash)
		return place.pack.index.find(hash), err
	}
	const more = 0x80 // each byte has this flag and seven bits, the highest first
	distance := int64(-1)
	for {
		b, err := s.inflater.input.ReadByte()
		distance = (distance+1)<<7 | int64(b&^more)
		if err != nil || b&more == 0 {
			return place.offset - distance, err
		}
	}
}

func (s *packSource) close() {
	for _, p := range s.packs {
		_ = p.index.file.Close()
		_ = p.data.Close()
	}
}
