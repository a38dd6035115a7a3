//go:build !amd64 || purego

package match

func (s *byteSet) classify(masks []uint64, data []byte) { s.classifyPortable(masks, data) }

func (t *anchorTable) sift(masks []uint64, data []byte) { t.siftPortable(masks, data) }
