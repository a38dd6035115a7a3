package report

import (
	"cmp"

	"devtool/internal/words"
)

// placeOfSettings stands in for the file of a finding that has none, such as one about a title.
// GitHub refuses a whole SARIF upload, and GitLab a whole report, over one such finding.
const placeOfSettings = ".devtool.toml"

// anchored gives the finding a file and a line, for the formats that must have both.
func (f Finding) anchored() Finding {
	f.File = cmp.Or(f.File, placeOfSettings)
	f.Line = max(f.Line, 1)
	f.EndLine = max(f.EndLine, f.Line)
	return f
}

// withCommit names the commit in the message, for the formats that show no other field.
func (f Finding) withCommit() Finding {
	if f.Commit != "" {
		f.Message += " in commit " + f.Commit
	}
	return f
}

// explained is the message with its hint, for formats with one text field.
func (f Finding) explained() string {
	if f.Hint == "" {
		return f.Message
	}
	return f.Message + "\nhint: " + f.Hint
}

// printable makes the finding's text fit for a log, where any format may end up.
func (f Finding) printable() Finding {
	f.Message, f.Hint = words.Safe(f.Message), words.Safe(f.Hint)
	return f
}
