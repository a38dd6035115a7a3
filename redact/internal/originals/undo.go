package originals

import (
	"bytes"
	"slices"
	"strings"

	"devtool/internal/linediff"
)

// Undo puts the original values back into current, which may have been edited
// since. It fails when it cannot tell where one of them belongs.
func (s Saved) Undo(current []byte) ([]byte, bool) {
	if bytes.Equal(current, s.Redacted) || bytes.Equal(current, s.Original) {
		return s.Original, true
	}
	original, redacted, now := linediff.Lines(s.Original), linediff.Lines(s.Redacted), linediff.Lines(current)
	edits := linediff.Diff(redacted, now)
	for _, h := range lineByLine(linediff.Diff(redacted, original)) {
		from, to := strings.Join(redacted[h.OldStart:h.OldEnd], ""), strings.Join(original[h.NewStart:h.NewEnd], "")
		short, shortTo := differing(from, to)
		start, end := place(edits, h.OldStart, false), place(edits, h.OldEnd, true)
		if !replaceOnce(now[start:max(start, end)], from, to) && !replaceOnce(now, from, to) &&
			!replaceOnce(now[start:max(start, end)], short, shortTo) {
			return nil, false
		}
	}
	return []byte(strings.Join(now, "")), true
}

// lineByLine splits hunks whose lines correspond, so that an edit to one line
// does not stand in the way of its neighbours.
func lineByLine(hunks []linediff.Hunk) (split []linediff.Hunk) {
	for _, h := range hunks {
		for h.OldEnd-h.OldStart == h.NewEnd-h.NewStart && h.OldEnd-h.OldStart > 1 {
			split = append(split, linediff.Hunk{OldStart: h.OldStart, OldEnd: h.OldStart + 1, NewStart: h.NewStart, NewEnd: h.NewStart + 1})
			h.OldStart++
			h.NewStart++
		}
		split = append(split, h)
	}
	return split
}

// place follows the edge before a line through the edits. Inside an edit it
// gives that edit's start, or its end.
func place(edits []linediff.Hunk, line int, end bool) int {
	shift := 0
	for _, e := range edits {
		switch {
		case line < e.OldStart || line == e.OldStart && (end || e.OldEnd > line):
			return line + shift
		case line < e.OldEnd && end:
			return e.NewEnd
		case line < e.OldEnd:
			return e.NewStart
		}
		shift = e.NewEnd - e.OldEnd
	}
	return line + shift
}

// replaceOnce changes the only place in lines that reads from. The number of
// elements stays the same.
func replaceOnce(lines []string, from, to string) bool {
	text := strings.Join(lines, "")
	if from == "" || strings.Count(text, from) != 1 {
		return false
	}
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, from) }); i >= 0 {
		lines[i] = strings.Replace(lines[i], from, to, 1)
	} else {
		clear(lines)
		lines[0] = strings.Replace(text, from, to, 1)
	}
	return true
}

// differing drops what two texts start and end with alike.
func differing(a, b string) (string, string) {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}
