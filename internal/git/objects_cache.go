package git

// generationSize is half of what a packCache holds.
const generationSize = 8 << 20

// packCache keeps recent objects, as the bases of the deltas to come. Their bytes
// are cut from two blocks that are reused in turn: fresh memory for each object
// costs more in page faults than applying its delta does.
type packCache struct {
	young, old generation
}

type generation struct {
	objects map[packPlace]packed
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
	if g.used += size; g.used > generationSize {
		return make([]byte, size)
	}
	if g.block == nil {
		g.block = make([]byte, generationSize)
	}
	return g.block[g.used-size : g.used : g.used]
}

func (c *packCache) get(place packPlace) (object packed, ok bool) {
	if object, ok = c.young.objects[place]; !ok {
		object, ok = c.old.objects[place]
	}
	return object, ok
}

// put keeps an object. One long chain of deltas can overfill a generation
// between two turns, and then only its end is worth keeping.
func (c *packCache) put(place packPlace, object packed) {
	if c.young.used > 4*generationSize {
		clear(c.young.objects)
		c.young.used = generationSize
	}
	if c.young.objects == nil {
		c.young.objects = map[packPlace]packed{}
	}
	c.young.objects[place] = object
}
