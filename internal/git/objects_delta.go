package git

import "encoding/binary"

// applyDelta builds an object from its base and a pack's delta: two sizes, then
// instructions that copy from the base or insert what follows them. Unlike
// go-git's, it writes into memory that the caller reuses.
func applyDelta(base, delta []byte, space func(size int) []byte) ([]byte, error) {
	var sizes [2]uint64
	for i := range sizes {
		size, n := binary.Uvarint(delta)
		if n <= 0 || size > maxWholeSize {
			return nil, errLeftToGit
		}
		sizes[i], delta = size, delta[n:]
	}
	result := space(int(sizes[1]))[:0:sizes[1]]
	for len(delta) > 0 {
		var part []byte
		switch op := delta[0]; {
		case op&0x80 != 0:
			part, delta = copied(base, op, delta[1:])
		case int(op) < len(delta):
			part, delta = delta[1:1+op], delta[1+op:]
		}
		if len(part) == 0 || len(part) > cap(result)-len(result) {
			return nil, errLeftToGit
		}
		result = append(result, part...)
	}
	if uint64(len(base)) != sizes[0] || len(result) != cap(result) {
		return nil, errLeftToGit
	}
	return result, nil
}

// copied gives the part of base that a copy instruction names, or none. The bits
// of op say which of four bytes of offset and three of size are present.
func copied(base []byte, op byte, delta []byte) (part, rest []byte) {
	var fields uint64
	for i := range 7 {
		if op>>i&1 == 0 {
			continue
		}
		if len(delta) == 0 {
			return nil, nil
		}
		fields, delta = fields|uint64(delta[0])<<(8*i), delta[1:]
	}
	offset, size := fields&0xFFFFFFFF, fields>>32
	if size == 0 {
		size = 0x10000
	}
	if offset+size > uint64(len(base)) {
		return nil, nil
	}
	return base[offset : offset+size], delta
}
