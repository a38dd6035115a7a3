package report

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"devtool/internal/ui"
	"devtool/internal/words"
)

// The part of JUnit's XML that CI services read.
type (
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suite junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		junitCounts
		Skipped int         `xml:"skipped,attr"`
		Cases   []junitCase `xml:"testcase"`
	}
	junitCounts struct {
		Name     string `xml:"name,attr"`
		Tests    int    `xml:"tests,attr"`
		Failures int    `xml:"failures,attr"`
		Errors   int    `xml:"errors,attr"`
	}
	junitCase struct {
		Class   string        `xml:"classname,attr"`
		Name    string        `xml:"name,attr"`
		File    string        `xml:"file,attr,omitempty"`
		Line    int           `xml:"line,attr,omitempty"`
		Failure *junitOutcome `xml:"failure"`
		Error   *junitOutcome `xml:"error"`
		Skipped *junitOutcome `xml:"skipped"`
		Output  string        `xml:"system-out,omitempty"`
	}
	junitOutcome struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr,omitempty"`
		Text    string `xml:",chardata"`
	}
)

func (r Report) writeJUnit(out *ui.Stream) error {
	suite := junitSuite{Cases: r.junitCases()}
	suite.Name, suite.Tests = r.Tool, len(suite.Cases)
	for _, c := range suite.Cases {
		switch {
		case c.Failure != nil:
			suite.Failures++
		case c.Error != nil:
			suite.Errors++
		case c.Skipped != nil:
			suite.Skipped++
		}
	}
	text, err := xml.MarshalIndent(junitSuites{junitCounts: suite.junitCounts, Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	out.Printf("%s%s\n", xml.Header, text)
	return out.Failure()
}

// junitCases has a case for each finding, and for each gate whose findings do not speak for it.
func (r Report) junitCases() (cases []junitCase) {
	named := map[string]int{}
	failed := map[string]bool{} // by rule
	for _, f := range r.Findings {
		c := f.junit(r.FailOn)
		// GitLab keeps one case of each name.
		key := c.Class + "\x00" + c.Name
		named[key]++
		if named[key] > 1 {
			c.Name += fmt.Sprintf(" (%d)", named[key])
		}
		failed[f.Rule] = failed[f.Rule] || c.Failure != nil
		cases = append(cases, c)
	}
	for _, g := range r.Gates {
		if g.NotChecked || !failed[g.ID] {
			cases = append(cases, g.junit())
		}
	}
	whole := junitCase{Class: r.Tool, Name: r.Tool}
	if r.Incomplete && !slices.ContainsFunc(r.Gates, func(g Gate) bool { return g.NotChecked }) {
		whole.Error = &junitOutcome{Message: incompleteText}
	}
	if whole.Error != nil || len(cases) == 0 { // Jenkins fails on a report with no case
		cases = append(cases, whole)
	}
	return cases
}

func (f Finding) junit(threshold FailOn) junitCase {
	f = f.printable()
	c := junitCase{Class: words.Safe(f.Rule), Name: f.Message, File: words.Safe(f.File), Line: f.Line}
	if place := f.place(); place != "" {
		c.Name = words.Safe(place) + ": " + f.Message
	}
	if threshold.Fails([]Finding{f}) {
		c.Failure = &junitOutcome{Message: f.Message, Type: string(f.Severity), Text: f.withCommit().explained()}
	} else {
		c.Output = junitOutput(string(f.Severity) + ": " + f.explained())
	}
	return c
}

func (g Gate) junit() junitCase {
	summary := words.Safe(g.Summary)
	c := junitCase{Class: g.ID, Name: g.ID}
	switch {
	case g.NotChecked:
		c.Error = &junitOutcome{Message: summary}
	case g.Skipped:
		c.Skipped = &junitOutcome{Message: summary}
	default:
		c.Output = junitOutput(summary)
	}
	return c
}

// junitOutput breaks "[[ATTACHMENT|path]]", which has GitLab and Jenkins publish that file.
func junitOutput(text string) string {
	return strings.ReplaceAll(text, "[[ATTACHMENT|", `[[ATTACHMENT\|`)
}
