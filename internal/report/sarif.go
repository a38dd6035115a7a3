package report

import (
	"net/url"
	"slices"
	"strings"
)

// The part of SARIF 2.1.0 that code-scanning services read.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool `json:"executionSuccessful"`
	}
	sarifRule struct {
		ID               string       `json:"id"`
		ShortDescription sarifMessage `json:"shortDescription"`
		FullDescription  sarifMessage `json:"fullDescription"`
		Help             sarifMessage `json:"help"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		Level        string            `json:"level"`
		Message      sarifMessage      `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		Properties   map[string]string `json:"properties,omitempty"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
				EndLine   int `json:"endLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

// fingerprintKey carries a version, as SARIF asks, so that a later method can stand beside this one.
const fingerprintKey = "devtool/v1"

func (r Report) sarif() sarifLog {
	run := sarifRun{Results: []sarifResult{}, Invocations: []sarifInvocation{{!r.Incomplete}}}
	run.Tool.Driver.Name = r.Tool
	run.Tool.Driver.Rules = []sarifRule{}
	var rules []string
	byRule := map[string][]Finding{}
	for i, fingerprint := range fingerprints(r.Findings) {
		f := r.Findings[i].printable()
		if byRule[f.Rule] == nil {
			rules = append(rules, f.Rule)
		}
		byRule[f.Rule] = append(byRule[f.Rule], f)
		run.Results = append(run.Results, f.sarif(fingerprint))
	}
	for _, id := range rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, r.sarifRule(id, byRule[id]))
	}
	return sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
}

// sarifRule describes a rule by its findings, since a team's own rules and gates are in no table.
func (r Report) sarifRule(id string, findings []Finding) sarifRule {
	const mostHints = 3 // some name a file or a value, and then each finding has another
	full := "A finding of the rule " + id + " in " + r.Tool
	short := findings[0].Message // services show it as each alert's title
	var hints []string
	for _, f := range findings {
		if f.Message != findings[0].Message {
			short = full
		}
		if f.Hint != "" && len(hints) < mostHints && !slices.Contains(hints, f.Hint) {
			hints = append(hints, f.Hint)
		}
	}
	help := strings.Join(append(hints, "`"+r.Tool+"` shows the finding on your own machine."), "\n")
	return sarifRule{ID: id, ShortDescription: sarifText(short), FullDescription: sarifText(full), Help: sarifText(help)}
}

// sarifText escapes brackets: in a SARIF message, "[text](target)" is a link.
func sarifText(text string) sarifMessage {
	return sarifMessage{strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)}
}

func (f Finding) sarif(fingerprint string) sarifResult {
	if f.File == "" { // its location will say nothing
		f = f.withCommit()
	}
	result := sarifResult{
		RuleID: f.Rule, Level: string(f.Severity), Message: sarifText(f.explained()),
		Fingerprints: map[string]string{fingerprintKey: fingerprint},
	}
	if f.Severity == Notice {
		result.Level = "note"
	}
	if f.Commit != "" {
		result.Properties = map[string]string{"commit": f.Commit}
	}
	f = f.anchored()
	var location sarifLocation
	location.Physical.Artifact.URI = (&url.URL{Path: f.File}).String()
	location.Physical.Region.StartLine, location.Physical.Region.EndLine = f.Line, f.EndLine
	result.Locations = []sarifLocation{location}
	return result
}
