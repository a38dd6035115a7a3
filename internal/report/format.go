package report

import (
	"math"
	"strings"

	"devtool/internal/ui"
)

// Format is a value of --format.
type Format string

// The formats that every tool with findings offers.
const (
	Text   Format = "text"
	JSON   Format = "json"
	SARIF  Format = "sarif"
	GitHub Format = "github"
	GitLab Format = "gitlab"
	JUnit  Format = "junit"
	// MarkdownFormat is not called Markdown, which escapes a text.
	MarkdownFormat Format = "markdown"
)

// Formats lists the values of --format.
func Formats() []string {
	return []string{string(Text), string(JSON), string(SARIF), string(GitHub), string(GitLab), string(JUnit), string(MarkdownFormat)}
}

// IsDocument reports whether the format is one whole, beside which nothing else may be printed.
func (f Format) IsDocument() bool { return f != Text && f != GitHub }

// Report is what one run of a tool found.
type Report struct {
	Tool     string // such as "devtool redact scan"
	Findings []Finding
	// Incomplete marks a run that could not check everything, so that no
	// format presents it as a pass.
	Incomplete bool
	// Summary is Markdown that goes above the findings in that format and in a step summary.
	Summary string
	// FailOn says which findings are failed tests in JUnit. By default the errors are.
	FailOn FailOn
	// Gates are the parts of the run, for a tool that has parts.
	Gates []Gate
}

// Gate is one part of a run, whose findings have its ID as their rule.
type Gate struct {
	ID, Summary         string
	Skipped, NotChecked bool
}

// incompleteText is what every format says of an Incomplete report.
const incompleteText = "Not everything could be checked."

// Write prints the report in the given format.
func (r Report) Write(out *ui.Stream, format Format) error {
	doc := NewDocument(r.Findings)
	r.Findings = doc.Findings
	switch format {
	case JSON:
		return ui.WriteJSON(out, doc)
	case SARIF:
		return ui.WriteJSON(out, r.sarif())
	case GitHub:
		return r.writeGitHub(out)
	case GitLab:
		return ui.WriteJSON(out, r.codeQuality())
	case JUnit:
		return r.writeJUnit(out)
	case MarkdownFormat:
		out.Printf("%s", r.markdown(math.MaxInt))
		return out.Failure()
	default:
		r.writeText(out)
		return out.Failure()
	}
}

// place is the location, after the commit when there is one.
func (f Finding) place() string {
	return strings.TrimSpace(f.Commit[:min(len(f.Commit), 10)] + " " + f.Location())
}

// Style is the colour that marks the severity.
func (s Severity) Style() ui.Style {
	switch s {
	case Error:
		return ui.Red
	case Warning:
		return ui.Yellow
	default:
		return ui.Cyan
	}
}
