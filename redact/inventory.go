package redact

import (
	"bytes"
	"crypto/sha256"
	"hash/crc32"
	"io"
	"maps"
	"slices"

	"devtool/redact/internal/content"
	"devtool/redact/internal/gitleaks"
	"devtool/redact/internal/match"
)

// maxListed is how many matches of one file are remembered singly.
const maxListed = 100_000

// secret is a matched value, without the value.
type secret struct {
	rule *match.Rule
	hash [16]byte
}

// occurrence is a secret at one place.
type occurrence struct {
	secret
	size          int
	line, endLine int
	context       uint32 // a hash of its line
}

// inventory is what one file holds.
type inventory struct {
	listed   []occurrence
	unlisted map[*match.Rule]int // how many more, past maxListed
	skipped  string              // why it was not read, or ""
	size     int64
}

func (i inventory) empty() bool { return len(i.listed)+len(i.unlisted) == 0 }

func (i inventory) total() int {
	total := len(i.listed)
	for _, n := range i.unlisted {
		total += n
	}
	return total
}

// Reasons for not reading a file, worded to follow a count.
const (
	skippedBinary    = "binary"
	skippedAllowed   = "in allowed paths"
	skippedSymlink   = "symlinks"
	skippedSubmodule = "submodules"
	skippedAbsent    = "not on disk"
	skippedSpecial   = "not regular files"
)

func occurrenceOf(data []byte, m match.Match) occurrence {
	hash := sha256.Sum256(data[m.Start:m.End])
	return occurrence{
		secret: secret{m.Rule, [16]byte(hash[:])}, size: m.Len(), line: m.Line, endLine: m.EndLine,
		context: crc32.ChecksumIEEE(bytes.TrimSpace(lineAround(data, m.Span))),
	}
}

// lineAround is a span with the rest of its lines, within reason.
func lineAround(data []byte, s match.Span) []byte {
	const reach = 1000
	floor, ceiling := max(0, s.Start-reach), min(len(data), s.End+reach)
	if i := bytes.IndexByte(data[s.End:ceiling], '\n'); i >= 0 {
		ceiling = s.End + i
	}
	return data[floor+bytes.LastIndexByte(data[floor:s.Start], '\n')+1 : ceiling]
}

// exempt reports whether no rule applies to a file.
func (r *Redactor) exempt(path string) bool {
	return r.allowed.Has(path) || r.own == 0 && r.allowedByTeam.Has(path)
}

// counts returns the test of whether a match in a file is to be acted on.
func (r *Redactor) counts(path string) func(data []byte, m match.Match) bool {
	allowedByTeam := path != "" && r.allowedByTeam.Has(path)
	return func(data []byte, m match.Match) bool {
		if m.Rule.Own {
			return true
		}
		if allowedByTeam || slices.Contains(r.config.Redact.Disable, m.Rule.ID) {
			return false
		}
		return r.gitleaks == nil || !r.gitleaks.Allows(gitleaks.Finding{
			Rule: m.Rule.ID, Path: path, Line: m.Line, Secret: data[m.Start:m.End], LineText: lineAround(data, m.Span),
		})
	}
}

// read takes stock of a file. The path "" is a message, which is always text.
func (w *worker) read(path string, source io.Reader, size int64) (found inventory, err error) {
	defer w.done.Add(1)
	text, err := content.Open(source, &w.head)
	if err != nil {
		return found, err
	}
	if text.Binary && path != "" {
		return inventory{skipped: skippedBinary}, nil
	}
	found.size = size
	counts := w.counts(path)
	err = w.scanner.Stream(path, text, size, func(window match.Window) error {
		for _, m := range window.Matches {
			switch {
			case !counts(window.Data, m):
			case len(found.listed) < maxListed:
				found.listed = append(found.listed, occurrenceOf(window.Data, m))
			case found.unlisted == nil:
				found.unlisted = map[*match.Rule]int{m.Rule: 1}
			default:
				found.unlisted[m.Rule]++
			}
		}
		return w.ctx.Err()
	})
	return found, err
}

// only returns the part of the inventory that keep selects.
func (i inventory) only(keep func(occurrence) bool) inventory {
	i.listed = slices.DeleteFunc(slices.Clone(i.listed), func(o occurrence) bool { return !keep(o) })
	i.unlisted = maps.Clone(i.unlisted)
	maps.DeleteFunc(i.unlisted, func(rule *match.Rule, _ int) bool { return !keep(occurrence{secret: secret{rule: rule}}) })
	return i
}
