package redact

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"hash/maphash"
	"sync"
	"unique"

	"devtool/redact/internal/excerpt"
	"devtool/redact/internal/match"
)

// label is what a finding says of an occurrence, so that it can be told from the others.
type label struct {
	excerpt unique.Handle[string] // shared, as each version of a file repeats most of them
	name    uint32                // a hash of the word before it
	repeat  uint32                // how many before it in the file have the same identity
}

// identity is what an occurrence keeps when its line moves.
type identity struct {
	value
	name uint32
}

// identity takes nothing from a value that a person may have chosen: even a few
// bits of its hash would pick it from a list of common passwords.
func (o occurrence) identity() identity {
	const unguessable = 20 // bytes of a token that a machine has made
	isTokenOrKey := o.rule.Action == match.Redact && (o.rule.Probe != nil || o.rule.InParts)
	if isTokenOrKey && o.size >= unguessable {
		return identity{value: o.value()}
	}
	return identity{value: value{ruleID: o.rule.ID}, name: o.name}
}

func (o occurrence) fingerprint(file string) string {
	id := o.identity()
	return fingerprint(id.ruleID, file, fmt.Sprintf("%x %x %d", id.hash, id.name, o.repeat))
}

// fingerprint is stored by CI services, so what goes into it must never change.
func fingerprint(rule, file, within string) string {
	sum := sha256.Sum256([]byte(rule + "\x00" + file + "\x00" + within))
	return hex.EncodeToString(sum[:16])
}

func (l label) excerptText() string {
	if l.excerpt == (unique.Handle[string]{}) {
		return ""
	}
	return l.excerpt.Value()
}

// labeller labels one file's occurrences, in their order. It costs nothing until there is one.
type labeller struct {
	seen     map[identity]uint32
	excerpts *excerpt.Maker // for the current window
	buffer   []byte
}

func (l *labeller) nextWindow() { l.excerpts = nil }

func (l *labeller) labelled(window match.Window, m match.Match) occurrence {
	if l.excerpts == nil {
		l.excerpts = excerpt.New(window.Data, window.Matched)
	}
	var name []byte
	l.buffer, name = l.excerpts.Around(l.buffer[:0], m.Span)
	o := occurrenceOf(window.Data, m)
	o.excerpt, o.name = unique.Make(string(l.buffer)), crc32.ChecksumIEEE(name)
	return l.numbered(o)
}

func (l *labeller) numbered(o occurrence) occurrence {
	if l.seen == nil {
		l.seen = map[identity]uint32{}
	}
	id := o.identity()
	o.repeat = l.seen[id]
	l.seen[id]++
	return o
}

var valueKeySeed = sync.OnceValue(maphash.MakeSeed)

// valueKey is equal for two findings of the same values, and means nothing outside this process.
func valueKey(occurrences []occurrence) uint64 {
	if occurrences[0].rule == placeholderRule {
		return 0
	}
	var key maphash.Hash
	key.SetSeed(valueKeySeed())
	for i, o := range occurrences {
		if i == 0 || o.hash != occurrences[i-1].hash {
			maphash.WriteComparable(&key, o.hash)
		}
	}
	return key.Sum64()
}
