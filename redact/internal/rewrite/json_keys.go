package rewrite

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"hash/maphash"
	"io"
)

// maxUnescapedKey bounds the memory for one string. A longer key is compared as it is written.
const maxUnescapedKey = 64 << 10

// jsonKeys follows only strings, comments, braces and colons. Unlike a parser it
// holds no value whole, and goes on past a template's syntax or a cut-off record.
type jsonKeys struct {
	keyCount
	lexer jsonLexer
	// objects has the hashes of the keys of each object that is open.
	objects []map[uint64]struct{}
	// latest is the start of the latest string, and hash covers all of it.
	latest []byte
	hash   maphash.Hash
}

// countJSONKeys gives the number of keys as the structure.
func countJSONKeys(r *bufio.Reader) (keyCount, error) {
	var keys jsonKeys
	for {
		data, err := r.Peek(r.Size())
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return keyCount{}, err
		}
		size := len(data)
		if !last {
			size-- // the lexer looks one byte ahead
		}
		for at := range size {
			keys.read(data[at:])
		}
		if last {
			return keys.keyCount, nil
		}
		_, _ = r.Discard(size) // it is in the buffer
	}
}

// read takes the first byte of rest.
func (k *jsonKeys) read(rest []byte) {
	wasInString := k.lexer.inString()
	isSyntax := k.lexer.step(rest)
	switch b := rest[0]; {
	case wasInString && b == '\n':
		k.lexer = jsonLexer{} // a record that was cut off must not hide the next
	case wasInString:
		k.addToString(b)
	case k.lexer.inString():
		k.latest = k.latest[:0]
		k.hash.Reset()
		k.addToString(b)
	case !isSyntax:
	case b == '{':
		k.objects = append(k.objects, map[uint64]struct{}{})
	case len(k.objects) == 0:
	case b == '}':
		k.objects = k.objects[:len(k.objects)-1]
	case b == ':' && len(k.latest) > 0:
		k.addKey()
	case b > ' ':
		k.latest = k.latest[:0] // it was a value
	}
}

func (k *jsonKeys) addToString(b byte) {
	_ = k.hash.WriteByte(b) // a Hash never fails
	if len(k.latest) < maxUnescapedKey {
		k.latest = append(k.latest, b)
	}
}

func (k *jsonKeys) addKey() {
	key := k.hash.Sum64()
	var unescaped string
	if bytes.Contains(k.latest, []byte(`\`)) && json.Unmarshal(k.latest, &unescaped) == nil {
		key = maphash.String(k.hash.Seed(), `"`+unescaped+`"`)
	}
	object := k.objects[len(k.objects)-1]
	if _, ok := object[key]; ok {
		k.repeats++
	}
	object[key] = struct{}{}
	k.structure++
	k.latest = k.latest[:0]
}
