package rewrite

import (
	"bytes"
	"io"
	"slices"
	"unicode/utf8"

	"devtool/internal/textfile"
	"devtool/redact/internal/content"
	"devtool/redact/internal/match"
)

// maxParsed is the largest file that is parsed whole.
const maxParsed = 16 << 20

// format is a kind of file in which a placeholder must be a string.
type format struct {
	name  string
	parse func(text []byte) (outline, error)
	// quotedAs is how a bare scalar is quoted once it holds a placeholder.
	quotedAs func(scalar []byte) quoting
}

// outline is what a rewrite needs to know of a parsed file.
type outline struct {
	bare []match.Span // the keys and values written without quotes, in order
	// shape changes if a placeholder is read as structure, as YAML would do.
	shape int
	// repeats counts the keys that are met again, and faults the values of a wrong type.
	repeats, faults int
}

// quoting is a quote mark, and what goes before that mark inside the string.
type quoting struct {
	mark   byte
	escape string
}

func doubleQuotes([]byte) quoting { return quoting{'"', `\`} }

// formatOf is nil for a kind that has no bare scalars to quote.
func formatOf(k kind) *format {
	switch k {
	case jsonFile:
		return &format{"JSON", parseJSON, doubleQuotes}
	case yamlFile:
		return &format{"YAML", parseYAML, yamlQuotes}
	case tomlFile:
		return &format{"TOML", parseTOML, doubleQuotes}
	case dotenvFile:
		return &format{".env", parseDotenv, doubleQuotes}
	}
	return nil
}

func (j Job) structured(text content.Text, f *format) (*Spool, error) {
	data, err := io.ReadAll(text)
	if err != nil {
		return nil, err
	}
	edits, err := f.fit(data, j.edits(data, j.Scanner.Find(j.Path, data)))
	if err != nil {
		return nil, err
	}
	whole := match.Span{End: len(data)}
	j.ledger.note(data, whole, edits)
	return spool(text, func(w io.Writer) error { return apply(w, data, whole, edits) })
}

// fit reworks the edits so that the file parses as it did before.
func (f *format) fit(data []byte, edits []edit) ([]edit, error) {
	before, ok := f.outlineOf(data)
	if !ok {
		return edits, nil // a template, or broken already
	}
	whole := match.Span{End: len(data)}
	// A greedy pattern such as \S+ takes in the quotes and commas around a value.
	for _, attempt := range [][]edit{edits, wholeEscapes(data, whole, edits), wholeEscapes(data, whole, trimmed(data, edits))} {
		attempt = f.quoted(data, before.bare, attempt)
		var out bytes.Buffer
		if err := apply(&out, data, whole, attempt); err != nil {
			return nil, err
		}
		after, ok := f.outlineOf(out.Bytes())
		if !ok || after.shape != before.shape || after.faults > before.faults {
			continue
		}
		if after.repeats > before.repeats {
			return nil, &BreaksError{"two keys would become one, so it would lose data or no longer be valid " + f.name}
		}
		return attempt, nil
	}
	return nil, f.breaks()
}

func (f *format) breaks() error {
	return &BreaksError{"with a placeholder it would no longer be valid " + f.name}
}

// outlineOf parses a file whatever its byte order mark and code page.
func (f *format) outlineOf(data []byte) (outline, bool) {
	text := textfile.TrimMark(data)
	if !utf8.Valid(text) {
		text = bytes.Clone(text)
		for i, b := range text {
			if b >= utf8.RuneSelf {
				text[i] = 'x'
			}
		}
	}
	o, err := f.parse(text)
	for i := range o.bare {
		o.bare[i].Start += len(data) - len(text)
		o.bare[i].End += len(data) - len(text)
	}
	return o, err == nil
}

// quoted adds the edits that put quotes around each bare scalar that has one.
func (f *format) quoted(data []byte, bare []match.Span, edits []edit) (all []edit) {
	for len(edits) > 0 {
		for len(bare) > 0 && bare[0].End < edits[0].End {
			bare = bare[1:]
		}
		if len(bare) == 0 || edits[0].Start < bare[0].Start {
			all, edits = append(all, edits[0]), edits[1:]
			continue
		}
		scalar := bare[0]
		q := f.quotedAs(data[scalar.Start:scalar.End])
		insert := func(at int, text string) { all = append(all, edit{Span: match.Span{Start: at, End: at}, text: text}) }
		first := len(all)
		insert(scalar.Start, string(q.mark))
		for at := scalar.Start; at < scalar.End; at++ {
			if len(edits) > 0 && edits[0].Start == at && edits[0].End <= scalar.End {
				all, at, edits = append(all, edits[0]), edits[0].End-1, edits[1:]
			} else if data[at] == q.mark {
				insert(at, q.escape)
			}
		}
		if len(edits) > 0 && edits[0].Start < scalar.End {
			return append(all, edits...) // it runs out of the scalar, and will not parse
		}
		insert(scalar.End, string(q.mark))
		noteQuotes(data, scalar, all[first:])
	}
	return all
}

// trimmed gives back the punctuation at each edit's ends.
func trimmed(data []byte, edits []edit) []edit {
	const punctuation = "\"',:{}[] \t"
	edits = slices.Clone(edits)
	for i, e := range edits {
		if rest := bytes.TrimLeft(data[e.Start:e.End], punctuation); len(rest) > 0 {
			edits[i].Start = e.End - len(rest)
			edits[i].End = edits[i].Start + len(bytes.TrimRight(rest, punctuation))
		}
	}
	return edits
}

// wholeEscapes moves each edit's ends so that it splits no backslash escape.
func wholeEscapes(data []byte, part match.Span, edits []edit) []edit {
	edits = slices.Clone(edits)
	floor := part.Start
	for i := range edits {
		e := &edits[i]
		if escape := escapeAround(data, e.Start); escape.Start >= floor {
			e.Start = escape.Start
		}
		if escape := escapeAround(data, e.End); escape.Start == e.End-1 && e.Len() > 1 {
			e.End-- // a lone backslash belongs to what follows
		} else if escape.End <= part.End && (i+1 == len(edits) || escape.End <= edits[i+1].Start) {
			e.End = escape.End
		}
		floor = e.End
	}
	return edits
}

// escapeAround is the escape that at lies inside, or the empty span at at.
func escapeAround(data []byte, at int) match.Span {
	const unicodeEscape = len(`\u0000`)
	for start := at - 1; start >= 0 && start > at-unicodeEscape && at < len(data); start-- {
		backslashes := start + 1 - len(bytes.TrimRight(data[:start+1], `\`))
		switch {
		case backslashes%2 == 0:
		case data[start+1] == 'u':
			return match.Span{Start: start, End: min(len(data), start+unicodeEscape)}
		case start == at-1:
			return match.Span{Start: start, End: at + 1}
		}
	}
	return match.Span{Start: at, End: at}
}
