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
	s.anchors.anchors = make([]anchor, 0, 2*len(s.rules)) // about what the built-in rules need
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
				literals = rule.anchoredKeywords()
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

	sawKeyword []bool                     // by rule
	outlines   map[*Pattern]*outlineTable // shared with the scanners below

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
func (s *Set) NewScanner() *Scanner { return s.newScanner(map[*Pattern]*outlineTable{}) }

func (s *Set) newScanner(outlines map[*Pattern]*outlineTable) *Scanner {
	rules := len(s.rules)
	return &Scanner{
		set: s, outlines: outlines,
		applies: make([]verdict, rules), hits: make([][]Span, rules), sawKeyword: make([]bool, rules),
	}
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
		case rule.Pattern == nil:
			rule.Probe(&s.text, at)
		case rule.Pattern.literals == nil:
			s.sawKeyword[i] = true
		default:
			s.hit(i, at)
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
		s.searchRuns(i, from)
	}
	if !s.text.Decoded {
		s.searchEncoded()
	}
	s.searchEscaped(from)
}

// searchRuns is the search for a rule whose pattern has no literal.
func (s *Scanner) searchRuns(i, from int) {
	rule := s.set.rules[i]
	lacksKeyword := !s.sawKeyword[i] && rule.anchoredKeywords() != nil
	s.sawKeyword[i] = false
	if lacksKeyword || !s.ruleApplies(i) {
		return
	}
	filter := &rule.Pattern.run
	s.runs.runs(s.text.Data, &filter.set, filter.length, func(run Span) { s.hits[i] = append(s.hits[i], run) })
	s.verify(i, from)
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

// verify searches around a rule's hits, with each filter cheaper than the next.
func (s *Scanner) verify(i, from int) {
	rule, data := s.set.rules[i], s.text.Data
	report := func(secret, whole Span) {
		s.extents = append(s.extents, whole)
		accepted := rule.Accept == nil || rule.Accept(&s.text, secret, whole)
		if accepted && !isChance(data, whole) {
			s.text.Report(rule, secret)
		}
	}
	rule.Pattern.stretches(data, s.hits[i], func(stretch Span) {
		if s.wasSearchedAsSaved(stretch) || !rule.Pattern.worthSearching(data[stretch.Start:stretch.End]) {
			return
		}
		s.outlineOf(rule.Pattern).narrow(data, stretch, func(part Span) {
			if !s.wasSearchedAsSaved(part) {
				rule.Pattern.matchesIn(data, part, from, report)
			}
		})
	})
	s.hits[i] = s.hits[i][:0]
}

// wasSearchedAsSaved reports whether a stretch of a reading is the same in the saved text.
func (s *Scanner) wasSearchedAsSaved(stretch Span) bool {
	return s.source != nil && !s.source.isNearEscape(stretch)
}

func (s *Scanner) outlineOf(p *Pattern) *outlineTable {
	if s.outlines[p] == nil {
		s.outlines[p] = newOutlineTable(p.outline())
	}
	return s.outlines[p]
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
