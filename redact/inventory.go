package redact

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"slices"

	"devtool/internal/git"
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

// digest names the value in state files.
func (s secret) digest() string { return hex.EncodeToString(s.hash[:]) }

// occurrence is a secret at one place.
type occurrence struct {
	secret
	label
	size          int
	line, endLine int
	context       uint32 // a hash of its line
	inComment     bool
}

// inventory is what one file holds.
type inventory struct {
	listed   []occurrence
	unlisted map[*match.Rule]int // how many more, past maxListed
	skipped  string              // why it was not read, or ""
	size     int64

	placeholders []occurrence // those that it has already
	// inLFS means that the blob is a pointer, and all this is about the content behind it.
	inLFS bool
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
	skippedLFS       = "in LFS and not fetched"
)

func hashOf(value []byte) [16]byte {
	hash := sha256.Sum256(value)
	return [16]byte(hash[:])
}

func occurrenceOf(data []byte, m match.Match) occurrence {
	line := bytes.TrimSpace(lineAround(data, m.Span))
	return occurrence{
		secret: secret{m.Rule, hashOf(data[m.Start:m.End])}, size: m.Len(), line: m.Line, endLine: m.EndLine,
		context: crc32.ChecksumIEEE(line), inComment: isComment(line),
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
	allowedValues := r.allowedValues[path]
	return func(data []byte, m match.Match) bool {
		if allowedValues != nil && slices.Contains(allowedValues, occurrenceOf(data, m).digest()) {
			return false
		}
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
	if oid, isPointer := git.LFSObject(w.head[:min(size, git.MaxPointerSize)]); isPointer && size < git.MaxPointerSize && path != "" {
		return w.readLFS(path, oid)
	}
	found.size = size
	counts := w.counts(path)
	var labels labeller
	err = w.scanner.Stream(path, text, size, func(window match.Window) error {
		labels.nextWindow()
		for _, m := range window.Matches {
			w.traceTier(path, m)
			switch {
			case !counts(window.Data, m):
				if w.allowedValues[path] != nil {
					labels.labelled(window, m) // other clones count it, and must get the same fingerprints
				}
			case len(found.listed) < maxListed:
				found.listed = append(found.listed, labels.labelled(window, m))
			case found.unlisted == nil:
				found.unlisted = map[*match.Rule]int{m.Rule: 1}
			default:
				found.unlisted[m.Rule]++
			}
		}
		for _, m := range window.Placeholders[:min(len(window.Placeholders), maxListed-len(found.placeholders))] {
			m.Rule = placeholderRule
			found.placeholders = append(found.placeholders, labels.numbered(occurrenceOf(window.Data, m)))
		}
		return w.ctx.Err()
	})
	return found, err
}

// readLFS takes stock of what a pointer stands for. The pointer itself is never matched.
func (w *worker) readLFS(path, oid string) (inventory, error) {
	if w.repo == nil {
		return inventory{skipped: skippedLFS}, nil
	}
	object, err := w.repo.OpenLFSObject(w.ctx, oid)
	if errors.Is(err, fs.ErrNotExist) {
		return inventory{skipped: skippedLFS}, nil
	}
	if err != nil {
		return inventory{}, err
	}
	defer object.Close()
	info, err := object.Stat()
	if err != nil {
		return inventory{}, err
	}
	found, err := w.read(path, object, info.Size())
	found.inLFS = true
	return found, err
}

// only returns the part of the inventory that keep selects.
func (i inventory) only(keep func(occurrence) bool) inventory {
	i.listed = slices.DeleteFunc(slices.Clone(i.listed), func(o occurrence) bool { return !keep(o) })
	i.unlisted = maps.Clone(i.unlisted)
	maps.DeleteFunc(i.unlisted, func(rule *match.Rule, _ int) bool { return !keep(occurrence{secret: secret{rule: rule}}) })
	return i
}
