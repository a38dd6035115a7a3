package git

import "encoding/binary"

// The first byte of a delta's instruction. Without copyFlag, it counts the bytes to insert.
const (
	copyFlag        = 0x80
	copyOffsetBytes = 4 // the low bits say which of these bytes follow
	copySizeBytes   = 3 // and the next bits which of these
	copySizeOfZero  = 0x10000
)

// applyDelta builds an object from its base and a pack's delta: two sizes, then
// instructions that copy from the base or insert what follows them. Unlike
// go-git's, it writes into memory that the caller reuses.
func applyDelta(base, delta []byte, space func(size int) []byte) ([]byte, error) {
	baseSize, delta := cutSize(delta)
	size, delta := cutSize(delta)
	if baseSize != len(base) || size < 0 {
		return nil, errLeftToGit
	}
	result := space(size)[:0]
	for len(delta) > 0 {
		var part []byte
		switch op := delta[0]; {
		case op&copyFlag != 0:
			part, delta = cutCopy(base, op, delta[1:])
		case int(op) < len(delta):
			part, delta = delta[1:1+op], delta[1+op:]
		}
		if len(part) == 0 || len(result)+len(part) > size {
			return nil, errLeftToGit
		}
		result = append(result, part...)
	}
	if len(result) != size {
		return nil, errLeftToGit
	}
	return result, nil
}

// cutSize reads the size that delta starts with: -1 for one that is broken or too large.
func cutSize(delta []byte) (size int, rest []byte) {
	value, n := binary.Uvarint(delta)
	if n <= 0 || value > maxWholeSize {
		return -1, nil
	}
	return int(value), delta[n:]
}

// cutCopy gives the part of base that a copy instruction names, or none if it is broken.
func cutCopy(base []byte, op byte, delta []byte) (part, rest []byte) {
	var fields uint64
	for i := range copyOffsetBytes + copySizeBytes {
		if op>>i&1 == 0 {
			continue
		}
		if len(delta) == 0 {
			return nil, nil
		}
		fields |= uint64(delta[0]) << (8 * i)
		delta = delta[1:]
	}
	offset := uint64(uint32(fields))
	size := fields >> (8 * copyOffsetBytes)
	if size == 0 {
		size = copySizeOfZero
	}
	if offset+size > uint64(len(base)) {
		return nil, nil
	}
	return base[offset : offset+size], delta
}
