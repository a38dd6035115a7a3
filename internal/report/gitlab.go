package report

import "strings"

// codeQualityIssue is one entry of a GitLab Code Quality report.
type codeQualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
			End   int `json:"end"`
		} `json:"lines"`
	} `json:"location"`
}

func (r Report) codeQuality() []codeQualityIssue {
	issues := []codeQualityIssue{}
	if r.Incomplete { // the format has no other way to tell it from a pass
		notice := Finding{Rule: "incomplete", Severity: Error, Message: r.Tool + ": " + incompleteText}
		issues = append(issues, notice.codeQuality(digest(notice.Message)))
	}
	for i, fingerprint := range fingerprints(r.Findings) {
		issues = append(issues, r.Findings[i].codeQuality(fingerprint))
	}
	return issues
}

func (f Finding) codeQuality(fingerprint string) codeQualityIssue {
	f = f.printable().withCommit().anchored()
	issue := codeQualityIssue{
		Description: strings.ReplaceAll(f.explained(), "\n", "; "),
		CheckName:   f.Rule,
		Fingerprint: fingerprint,
		Severity:    f.Severity.inGitLab(),
	}
	issue.Location.Path = f.File
	issue.Location.Lines.Begin, issue.Location.Lines.End = f.Line, f.EndLine
	return issue
}

func (s Severity) inGitLab() string {
	switch s {
	case Error:
		return "critical"
	case Warning:
		return "minor"
	default:
		return "info"
	}
}
