// Package rewrite replaces matches with placeholders and keeps every other
// byte. In JSON, YAML, TOML and .env files it adds the quotes that keep them
// valid, and in a patch it keeps the lines. It refuses a rewrite that would
// change more of a file's meaning than the values that it takes out.
package rewrite

import (
	"bufio"
	"errors"
	"io"

	"devtool/redact/internal/content"
	"devtool/redact/internal/match"
)

// Job is one text to redact.
type Job struct {
	Scanner *match.Scanner
	Path    string
	// Open reads the original from its start, and gives its size.
	Open func() (io.Reader, int64, error)
	// Wanted picks the matches to replace.
	Wanted func(data []byte, m match.Match) bool

	kind   kind
	ledger *ledger
}

// Output is a redacted text, and what was taken out of it.
type Output struct {
	*Spool
	Replacements []Replacement
}

// BreaksError means that a file would no longer parse, apply or mean the same with placeholders in it.
type BreaksError struct{ Reason string }

func (e *BreaksError) Error() string { return e.Reason }

// maxRounds bounds how often new placeholders may bring new matches about.
const maxRounds = 20

// Run returns the redacted text, which the caller must close.
func (j Job) Run() (Output, error) {
	head, err := j.head()
	if err != nil {
		return Output{}, err
	}
	j.kind = kindOf(j.Path, head)
	out, err := j.replaceAll()
	if err != nil {
		return Output{}, err
	}
	check, ok := checkFor(j.kind)
	if !ok || len(out.Replacements) == 0 {
		return out, nil
	}
	if err := check.compare(j, out.Spool); err != nil {
		out.Close()
		return Output{}, err
	}
	return out, nil
}

func (j Job) head() ([]byte, error) {
	text, _, err := j.text()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(text, headSize))
}

func (j Job) replaceAll() (Output, error) {
	j.ledger = &ledger{}
	out, err := j.round()
	// A placeholder puts a word boundary where there was none, and so can
	// complete another match. Go on until a second run would change nothing.
	for range maxRounds {
		if err != nil {
			return Output{}, err
		}
		done := out
		j.Open = func() (io.Reader, int64, error) { return done.Reader(), done.Size(), nil }
		if err = j.findAny(); err == nil {
			return Output{done, j.ledger.made}, nil
		}
		if errors.Is(err, errFound) {
			j.ledger = &ledger{earlier: j.ledger.made}
			out, err = j.round()
		}
		done.Close()
	}
	if err == nil {
		out.Close()
	}
	return Output{}, &BreaksError{"each placeholder completes another match"}
}

var errFound = errors.New("found a match")

func (j Job) findAny() error {
	text, size, err := j.text()
	if err != nil {
		return err
	}
	return j.Scanner.Stream(j.Path, text, size, func(w match.Window) error {
		if len(j.edits(w.Data, w.Matches)) > 0 {
			return errFound
		}
		return nil
	})
}

func (j Job) text() (content.Text, int64, error) {
	r, size, err := j.Open()
	if err != nil {
		return content.Text{}, 0, err
	}
	text, err := content.Open(r, new([content.HeadSize]byte))
	return text, size, err
}

func (j Job) round() (*Spool, error) {
	text, size, err := j.text()
	if err != nil {
		return nil, err
	}
	switch format := formatOf(j.kind); {
	case j.kind == patchFile:
		return j.patch(text)
	case j.kind == propertiesFile:
		return j.stream(text, size, keepEscapes)
	case format == nil:
		return j.stream(text, size, nil)
	case size <= maxParsed:
		return j.structured(text, format)
	case j.kind == jsonFile:
		return j.largeJSON(text, size)
	default:
		return nil, &BreaksError{"it is too large to check that it would still be valid " + format.name}
	}
}

// stream replaces matches in constant memory. adjust, if set, reworks each window's edits.
func (j Job) stream(text content.Text, size int64, adjust func(match.Window, []edit) ([]edit, error)) (*Spool, error) {
	j.ledger.restart()
	return spool(text, func(w io.Writer) error {
		return j.Scanner.Stream(j.Path, text, size, func(window match.Window) error {
			edits := j.edits(window.Data, window.Matches)
			if adjust != nil {
				adjusted, err := adjust(window, edits)
				if err != nil {
					return err
				}
				edits = adjusted
			}
			j.ledger.note(window.Data, window.Part, edits)
			return apply(w, window.Data, window.Part, edits)
		})
	})
}

// spool collects what write produces, in the text's own encoding.
func spool(text content.Text, write func(io.Writer) error) (*Spool, error) {
	out := &Spool{}
	buffered := bufio.NewWriterSize(out, 64<<10)
	encoded := text.Writer(buffered)
	if err := errors.Join(write(encoded), encoded.Close(), buffered.Flush()); err != nil {
		out.Close()
		return nil, err
	}
	return out, nil
}

// edit puts text in place of a span, which may be empty.
type edit struct {
	match.Span
	text string
	// alias is set where the text is a placeholder, and not a quote mark.
	alias string
	// quotes is set on the first placeholder of a bare scalar that gets quotes.
	quotes *Quotes
}

// edits gives one placeholder for each group of overlapping matches, named
// after its first, so that no fragment of any is left.
func (j Job) edits(data []byte, matches []match.Match) (edits []edit) {
	for _, m := range matches {
		switch last := len(edits) - 1; {
		case !j.Wanted(data, m):
		case last >= 0 && m.Start < edits[last].End:
			edits[last].End = max(edits[last].End, m.End)
		default:
			edits = append(edits, edit{Span: m.Span, text: match.Placeholder(m.Rule.ID), alias: m.Rule.ID})
		}
	}
	return edits
}

// apply writes a part of data with ordered edits made.
func apply(w io.Writer, data []byte, part match.Span, edits []edit) error {
	for _, e := range edits {
		if _, err := w.Write(data[part.Start:e.Start]); err != nil {
			return err
		}
		if _, err := io.WriteString(w, e.text); err != nil {
			return err
		}
		part.Start = e.End
	}
	_, err := w.Write(data[part.Start:part.End])
	return err
}
