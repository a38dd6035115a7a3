package tracker

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"devtool/internal/errs"
)

// The headings of each column, best first, in lower case and letters alone.
var (
	idHeadings        = []string{"number", "issuenumber", "issuekey", "key", "#", "issue#", "iid", "issueid", "id", "issue", "no"}
	titleHeadings     = []string{"title", "summary", "subject", "name"}
	stateHeadings     = []string{"state", "statuscategory", "status"}
	labelHeadings     = []string{"labels", "label", "tags", "labelnames"}
	milestoneHeadings = []string{"milestone", "milestonetitle", "fixversions", "fixversion"}
	urlHeadings       = []string{"url", "link", "htmlurl"}
)

// maxPreamble is how many rows may come before the header: a title, a date, "sep=;".
const maxPreamble = 20

// table is a CSV reader that has passed the header.
type table struct {
	*csv.Reader
	headings []string
}

func parseCSV(name string, text []byte) (Export, error) {
	t, ok := findHeader(text)
	if !ok {
		return Export{}, errs.Errorf("%s has no header row with a Labels column and a Number or Title column", name).
			WithHint("export those columns, with State and Milestone if you have them; or use `%s`", GHCommand)
	}
	var export Export
	for {
		row, err := t.Read()
		if errors.Is(err, io.EOF) {
			return export, nil
		}
		if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
			return Export{}, errs.Errorf("%s:%d: %w", name, malformed.StartLine, malformed.Err).
				WithHint(`put a cell that holds " in quotes, and double each " inside it`)
		}
		line, _ := t.FieldPos(0)
		if len(row) > len(t.headings) && strings.TrimSpace(strings.Join(row[len(t.headings):], "")) != "" {
			return Export{}, errs.Errorf("%s:%d: the row has %d cells and the header %d", name, line, len(row), len(t.headings)).
				WithHint("put a cell that holds %q in quotes", t.Comma)
		}
		if strings.TrimSpace(strings.Join(row, "")) != "" {
			export.add(t.issue(row, line), t.cell(row, stateHeadings))
		}
	}
}

// findHeader tries each separator that spreadsheets use.
func findHeader(text []byte) (table, bool) {
	for _, comma := range ",;\t|" {
		t := table{Reader: csv.NewReader(bytes.NewReader(text))}
		t.Comma = comma
		t.FieldsPerRecord = -1
		t.TrimLeadingSpace = comma != '\t' // it would swallow empty cells
		for range maxPreamble {
			row, _ := t.Read() // a title need not be sound CSV
			t.headings = nil
			for _, cell := range row {
				t.headings = append(t.headings, strings.Map(headingRune, cell))
			}
			if t.has(labelHeadings) && (t.has(idHeadings) || t.has(titleHeadings)) {
				return t, true
			}
		}
	}
	return table{}, false
}

func headingRune(r rune) rune {
	if unicode.IsLetter(r) || r == '#' {
		return unicode.ToLower(r)
	}
	return -1
}

func (t table) has(headings []string) bool { return HasAny(t.headings, headings...) }

// cells gives a row's values under the headings. Jira repeats a column for each label.
func (t table) cells(row, headings []string) (values []string) {
	for _, heading := range headings {
		for i, cell := range row[:min(len(row), len(t.headings))] {
			if t.headings[i] == heading {
				values = append(values, strings.TrimPrefix(strings.TrimSpace(cell), "'"))
			}
		}
	}
	return values
}

func (t table) cell(row, headings []string) string { return cmp.Or(t.cells(row, headings)...) }

func (t table) issue(row []string, line int) Issue {
	issue := Issue{
		ID:         cmp.Or(t.cell(row, idHeadings), fmt.Sprint("on line ", line)),
		Title:      t.cell(row, titleHeadings),
		URL:        t.cell(row, urlHeadings),
		Labels:     splitNames(t.cells(row, labelHeadings)),
		Milestones: splitNames(t.cells(row, milestoneHeadings)),
	}
	// Some trackers separate labels by spaces, and others allow spaces in them.
	for _, label := range slices.Clone(issue.Labels) {
		if words := strings.Fields(label); len(words) > 1 {
			issue.Labels = append(issue.Labels, words...)
			issue.Labels = append(issue.Labels, strings.Join(words, ""))
		}
	}
	if priority := t.cell(row, []string{"priority"}); priority != "" {
		issue.Labels = append(issue.Labels, "priority:"+priority)
	}
	return issue
}

// splitNames splits cells that hold several names, also as ['a', 'b'].
func splitNames(cells []string) (names []string) {
	for name := range strings.FieldsFuncSeq(strings.Join(cells, ","), func(r rune) bool { return strings.ContainsRune(",;|\n", r) }) {
		names = append(names, strings.Trim(strings.TrimSpace(name), `[]"' `))
	}
	return names
}
