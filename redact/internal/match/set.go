package match

import (
	"bytes"
	"slices"
)

// Set is a group of rules, ready to be matched. It is safe for concurrent use.
type Set struct {
	rules   []*Rule
	anchors anchorTable
	scoped  []int // the rules that apply to some files only
	byPath  []int // the probes that have no anchor
	byRun   []int // the rules whose filter is a run
	folding []int // the rules that a Kelvin sign or a long s can trigger

	crossesLines bool // some pattern can match a line end
}

// NewSet files the rules' filters. It compiles nothing.
func NewSet(rules []*Rule) *Set {
	s := &Set{rules: slices.Concat(rules, markerRules())}
	for i, rule := range s.rules {
		if rule.Applies != nil {
			s.scoped = append(s.scoped, i)
		}
		if rule.Probe != nil && rule.Anchors == nil {
			s.byPath = append(s.byPath, i)
		}
		literals := rule.Anchors
		if p := rule.Pattern; p != nil {
			literals = p.literals
			s.crossesLines = s.crossesLines || p.shape.alphabet.has('\n')
			if literals == nil {
				s.byRun = append(s.byRun, i)
			} else if p.shape.alphabet.high {
				s.folding = append(s.folding, i)
			}
		}
		for _, literal := range literals {
			s.anchors.add(literal, i)
		}
	}
	return s
}

// Profile is equal for two paths when the same rules apply to both.
func (s *Set) Profile(path string) string {
	var profile []byte
	for _, i := range s.scoped {
		if s.rules[i].Applies(path) {
			profile = append(profile, byte(i), byte(i>>8))
		}
	}
	return string(profile)
}

// Scanner matches a Set against one text after another. Each goroutine needs its own.
type Scanner struct {
	set     *Set
	text    Text
	applies []verdict // by rule, for the current path
	hits    [][]Span  // by rule
	pending []int     // the rules that have hits
	extents []Span    // all that patterns matched, accepted or not
	runs    runFinder

	placeholders []Match // those that the last resolve met

	inner   *Scanner // for decoded text
	decoded []byte
	buffer  []byte // for streams

	reading   reading
	unescaped *Scanner // for the reading's text
	layer     int      // how many layers of escapes the text has had undone
	source    *reading // what the text is the whole of, or nil
	misread   []Match  // those that gave way to a match in the reading
}

type verdict uint8

const (
	notAsked verdict = iota
	applies
	doesNotApply
)

// NewScanner returns a scanner for the set.
func (s *Set) NewScanner() *Scanner {
	return &Scanner{set: s, applies: make([]verdict, len(s.rules)), hits: make([][]Span, len(s.rules))}
}

// Find returns the matches in a whole text, ordered by their start. They are
// valid until the scanner's next use.
func (s *Scanner) Find(path string, data []byte) []Match {
	s.search(path, data, 0)
	matches := s.resolve()
	numberLines(data, matches, 0, 1)
	return matches
}

// search gathers raw matches. Patterns start looking at from.
func (s *Scanner) search(path string, data []byte, from int) {
	if path != s.text.Path {
		clear(s.applies)
	}
	s.text.Data, s.text.Path, s.text.matches, s.extents = data, path, s.text.matches[:0], s.extents[:0]
	s.misread = s.misread[:0]
	s.set.anchors.find(data, func(i int, at Span) {
		switch rule := s.set.rules[i]; {
		case !s.ruleApplies(i):
		case rule.Pattern != nil:
			s.hit(i, at)
		default:
			rule.Probe(&s.text, at)
		}
	})
	for _, i := range s.set.byPath {
		if !s.text.Decoded && s.ruleApplies(i) {
			s.set.rules[i].Probe(&s.text, Span{})
		}
	}
	s.hitFoldedLetters()
	for _, i := range s.pending {
		s.verify(i, from)
	}
	s.pending = s.pending[:0]
	for _, i := range s.set.byRun {
		if filter := &s.set.rules[i].Pattern.run; s.ruleApplies(i) {
			s.runs.runs(data, &filter.set, filter.length, func(run Span) { s.hits[i] = append(s.hits[i], run) })
			s.verify(i, from)
		}
	}
	if !s.text.Decoded {
		s.searchEncoded()
	}
	s.searchEscaped(from)
}

func (s *Scanner) ruleApplies(i int) bool {
	if s.applies[i] == notAsked {
		s.applies[i] = applies
		if rule := s.set.rules[i]; rule.Applies != nil && !rule.Applies(s.text.Path) {
			s.applies[i] = doesNotApply
		}
	}
	return s.applies[i] == applies
}

func (s *Scanner) hit(rule int, at Span) {
	if len(s.hits[rule]) == 0 {
		s.pending = append(s.pending, rule)
	}
	s.hits[rule] = append(s.hits[rule], at)
}

func (s *Scanner) hitFoldedLetters() {
	if len(s.set.folding) == 0 {
		return
	}
	for _, letter := range []string{kelvinSign, longS} {
		for at := 0; ; {
			i := bytes.Index(s.text.Data[at:], []byte(letter))
			if i < 0 {
				break
			}
			at += i + len(letter)
			for _, rule := range s.set.folding {
				if s.ruleApplies(rule) {
					s.hit(rule, Span{at - len(letter), at})
				}
			}
		}
	}
}

func (s *Scanner) verify(i, from int) {
	rule := s.set.rules[i]
	rule.Pattern.stretches(s.text.Data, s.hits[i], func(stretch Span) {
		if s.source != nil && !s.source.isNearEscape(stretch) {
			return // it was searched as saved
		}
		rule.Pattern.matchesIn(s.text.Data, stretch, from, func(secret, whole Span) {
			s.extents = append(s.extents, whole)
			accepted := rule.Accept == nil || rule.Accept(&s.text, secret, whole)
			if accepted && !isChance(s.text.Data, whole) {
				s.text.Report(rule, secret)
			}
		})
	})
	s.hits[i] = s.hits[i][:0]
}

// numberLines fills in the lines of ordered matches, given the line at data[at].
func numberLines(data []byte, matches []Match, at, line int) {
	newline := []byte{'\n'}
	for i := range matches {
		m := &matches[i]
		line += bytes.Count(data[at:m.Start], newline)
		m.Line, m.EndLine, at = line, line+bytes.Count(data[m.Start:m.End-1], newline), m.Start
	}
}
