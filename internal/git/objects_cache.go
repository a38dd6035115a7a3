package git

const (
	// generationSize is half of what a packCache holds.
	generationSize = 8 << 20
	// usedBeforeBlock spares a reader of a few files the cost of a block.
	usedBeforeBlock = 256 << 10
	// overfull is when a generation is emptied without waiting for its turn.
	overfull = 4 * generationSize
)

// packCache keeps recent objects, as the bases of the deltas to come. Their bytes
// are cut from two blocks that are reused in turn: fresh memory for each object
// costs more in page faults than applying its delta does.
type packCache struct {
	young, old generation
}

type generation struct {
	objects map[packPlace]packedObject
	block   []byte
	used    int // may pass the block's size
}

// turn drops the old generation once the young one is full. The bytes of every
// object given out so far may be overwritten after it.
func (c *packCache) turn() {
	if c.young.used >= generationSize {
		c.young, c.old = c.old, c.young
		clear(c.young.objects)
		c.young.used = 0
	}
}

// space gives room for an object's bytes.
func (c *packCache) space(size int) []byte {
	g := &c.young
	g.used += size
	if g.used > generationSize || g.block == nil && g.used < usedBeforeBlock {
		return make([]byte, size)
	}
	if g.block == nil {
		g.block = make([]byte, generationSize)
	}
	return g.block[g.used-size : g.used : g.used]
}

func (c *packCache) get(place packPlace) (object packedObject, ok bool) {
	object, ok = c.young.objects[place]
	if !ok {
		object, ok = c.old.objects[place]
	}
	return object, ok
}

// put keeps an object. One long chain of deltas can overfill a generation
// between two turns, and then only its end is worth keeping.
func (c *packCache) put(place packPlace, object packedObject) {
	if c.young.used > overfull {
		clear(c.young.objects)
		c.young.used = generationSize
	}
	if c.young.objects == nil {
		c.young.objects = map[packPlace]packedObject{}
	}
	c.young.objects[place] = object
}
