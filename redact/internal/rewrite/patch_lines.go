package rewrite

import (
	"bufio"
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// lineRole is what a line of a patch is there for.
type lineRole struct {
	// fixed describes a line that must not change, and is empty for one that may.
	fixed string
	// markerWidth is the size of the sign at the start of an added line.
	markerWidth int
}

var (
	proseLine    = lineRole{}
	addedLine    = lineRole{markerWidth: len("+")}
	oldAddedLine = lineRole{markerWidth: len("> ")} // in a context or normal diff
	contextLine  = lineRole{fixed: "a context line"}
	removedLine  = lineRole{fixed: "a removed line"}
	headerLine   = lineRole{fixed: "a header"}
	binaryLine   = lineRole{fixed: "a binary hunk"}
)

// patchRegion is the text from start to the next region, which all has one role.
type patchRegion struct {
	start int
	role  lineRole
}

type patchPatterns struct{ hunk, oldHunk, mailHeader *regexp.Regexp }

var patchSyntax = sync.OnceValue(func() patchPatterns {
	return patchPatterns{
		hunk:       regexp.MustCompile(`^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@`),
		oldHunk:    regexp.MustCompile(`^(?:\*\*\* [\d,]+ \*\*\*\*|\d[\d,]*[acd]\d[\d,]*)$`),
		mailHeader: regexp.MustCompile(`^(?:From [0-9a-f]{40,} .*|Date: .*|---)$`),
	}
})

// patchSection is the part of a patch that a line is in.
type patchSection uint8

const (
	inProse patchSection = iota
	inGitHeader
	inBinaryHunk
	inUnifiedHunk
	inOldHunk        // of a normal diff, or the first half of a context diff's
	inOldHunkResults // the second half, where ! marks a new line
)

// patchReader gives each line of a unified, context or normal diff its role. No
// library does that with offsets, or reads on where a patch is damaged.
type patchReader struct {
	regions []patchRegion
	section patchSection
	// oldLeft and newLeft are the lines that a unified hunk has yet to show.
	oldLeft, newLeft int

	start         int // of the current line
	previous      string
	previousStart int
}

func patchRegions(r *bufio.Reader) ([]patchRegion, error) {
	p := patchReader{regions: []patchRegion{{0, proseLine}}}
	err := eachLine(r, func(line string) {
		text := strings.TrimRight(line, "\r\n")
		p.read(text)
		p.previous, p.previousStart = text, p.start
		p.start += len(line)
	})
	return p.regions, err
}

// mark gives a role to the text from start on.
func (p *patchReader) mark(start int, role lineRole) {
	if p.regions[len(p.regions)-1].role != role {
		p.regions = append(p.regions, patchRegion{start, role})
	}
}

func (p *patchReader) read(line string) {
	if role, ok := p.continueSection(line); ok {
		p.mark(p.start, role)
		return
	}
	p.section = inProse
	switch {
	case strings.HasPrefix(line, "@@ -"):
		p.startHunk(line)
	case p.isSecondFileName(line):
		p.mark(p.previousStart, headerLine)
	case strings.HasPrefix(line, "diff --git "):
		p.section = inGitHeader
		p.mark(p.start, headerLine)
	case line == "GIT binary patch":
		p.section = inBinaryHunk
		p.mark(p.start, binaryLine)
	case patchSyntax().oldHunk.MatchString(line):
		p.section = inOldHunk
		p.mark(p.start, headerLine)
	case patchSyntax().mailHeader.MatchString(line):
		p.mark(p.start, headerLine)
	default:
		p.mark(p.start, proseLine)
	}
}

// isSecondFileName finds the pair of lines that name the old and the new file.
// Either alone may be prose.
func (p *patchReader) isSecondFileName(line string) bool {
	if strings.HasPrefix(line, "+++ ") {
		return strings.HasPrefix(p.previous, "--- ")
	}
	return strings.HasPrefix(line, "--- ") && strings.HasPrefix(p.previous, "*** ")
}

func (p *patchReader) startHunk(line string) {
	p.mark(p.start, headerLine)
	header := patchSyntax().hunk.FindStringSubmatch(line)
	if header == nil {
		return
	}
	p.section = inUnifiedHunk
	// A count that is left out is 1, and one that overflows is read as the largest.
	p.oldLeft, _ = strconv.Atoi(cmp.Or(header[1], "1"))
	p.newLeft, _ = strconv.Atoi(cmp.Or(header[2], "1"))
	p.mark(p.start+len(header[0]), proseLine) // the function's name is only for people
}

// continueSection fails for the first line that is not part of the current section.
func (p *patchReader) continueSection(line string) (lineRole, bool) {
	switch p.section {
	case inGitHeader:
		return headerLine, hasAnyPrefix(line, "index ", "old mode ", "new mode ", "new file ", "deleted file ",
			"rename ", "copy ", "similarity ", "dissimilarity ", "Binary files ")
	case inBinaryHunk:
		isData := !strings.Contains(line, " ")
		return binaryLine, isData || hasAnyPrefix(line, "literal ", "delta ")
	case inUnifiedHunk:
		return p.continueUnifiedHunk(line)
	case inOldHunk, inOldHunkResults:
		return p.continueOldHunk(line)
	}
	return proseLine, false
}

func (p *patchReader) continueUnifiedHunk(line string) (lineRole, bool) {
	switch {
	case strings.HasPrefix(line, `\ `): // No newline at end of file
		return headerLine, true
	case p.oldLeft <= 0 && p.newLeft <= 0:
		return proseLine, false
	case strings.HasPrefix(line, "+"):
		p.newLeft--
		return addedLine, true
	case strings.HasPrefix(line, "-"):
		p.oldLeft--
		return removedLine, true
	case line == "", hasAnyPrefix(line, " ", "\t"): // editors drop the space before nothing or a tab
		p.oldLeft--
		p.newLeft--
		return contextLine, true
	}
	return proseLine, false
}

func (p *patchReader) continueOldHunk(line string) (lineRole, bool) {
	switch {
	case strings.HasPrefix(line, "--- ") && strings.HasSuffix(line, " ----"):
		p.section = inOldHunkResults
		return headerLine, true
	case line == "---", strings.HasPrefix(line, `\ `):
		return headerLine, true
	case hasAnyPrefix(line, "> ", "+ "), p.section == inOldHunkResults && strings.HasPrefix(line, "! "):
		return oldAddedLine, true
	case hasAnyPrefix(line, "< ", "- ", "! "):
		return removedLine, true
	}
	return contextLine, line == "" || strings.HasPrefix(line, "  ")
}

func hasAnyPrefix(line string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
}
