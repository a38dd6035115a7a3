package rewrite

import (
	"bufio"
	"bytes"
	"regexp"
	"sort"
	"sync"

	"devtool/redact/internal/content"
	"devtool/redact/internal/match"
)

// patchStart matches how the output of a tool that writes patches begins. A
// note that quotes a patch has words of its own first.
var patchStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A\s*(?:` +
		`diff -` + // git diff, diff -r
		`|--- .*\n\+\+\+ ` + // diff -u
		`|\*\*\* .*\n--- ` + // diff -c
		`|Index: .*\n===` + // Subversion, quilt
		`|# HG changeset patch` +
		`|(?:From|commit) [0-9a-f]{40}` + // git format-patch, git show
		`|(?:(?:From |[\w-]+:|[ \t]).*\n)*Subject: \[[^\]\n]*PATCH` + // a saved mail
		`)`)
})

func startsAsPatch(head string) bool { return patchStart().MatchString(head) }

// patch redacts the lines that a patch adds and the prose around its hunks.
// Anything else must stay as it is for the patch to apply.
func (j Job) patch(text content.Text) (*Spool, error) {
	regions, err := patchRegions(bufio.NewReader(text))
	if err != nil {
		return nil, err
	}
	text, size, err := j.text()
	if err != nil {
		return nil, err
	}
	return j.stream(text, size, func(w match.Window, edits []edit) ([]edit, error) {
		return fitToPatch(w.Data, j.ledger.read-w.Part.Start, regions, edits)
	})
}

// fitToPatch splits each edit into one a line, and keeps line ends and markers
// out of them, so that every hunk keeps its line count. data starts at offset.
func fitToPatch(data []byte, offset int, regions []patchRegion, edits []edit) (fitted []edit, _ error) {
	for _, e := range edits {
		at := e.Start
		for line := range bytes.Lines(data[e.Start:e.End]) {
			piece := match.Span{Start: at, End: at + len(bytes.TrimRight(line, "\r\n"))}
			at += len(line)
			role := roleAt(regions, offset+piece.Start)
			if role.fixed != "" {
				return nil, &BreaksError{"the patch would no longer apply with a placeholder in " + role.fixed}
			}
			piece.Start = pastMarker(data, piece.Start, role.markerWidth)
			if piece.Len() > 0 {
				fitted = append(fitted, edit{Span: piece, text: e.text, alias: e.alias})
			}
		}
	}
	return fitted, nil
}

func roleAt(regions []patchRegion, at int) lineRole {
	next := sort.Search(len(regions), func(i int) bool { return regions[i].start > at })
	return regions[next-1].role
}

// pastMarker moves a place that is in the marker of its line to the text after it.
func pastMarker(data []byte, at, width int) int {
	from := max(0, at-width)
	lineEnd := bytes.LastIndexByte(data[from:at], '\n')
	if lineEnd < 0 {
		return at
	}
	return from + lineEnd + 1 + width
}
