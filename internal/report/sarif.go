package report

import (
	"net/url"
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
		ID string `json:"id"`
	}
	sarifResult struct {
		RuleID  string `json:"ruleId"`
		Level   string `json:"level"`
		Message struct {
			Text string `json:"text"`
		} `json:"message"`
		Locations  []sarifLocation   `json:"locations,omitempty"`
		Properties map[string]string `json:"properties,omitempty"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
				EndLine   int `json:"endLine"`
			} `json:"region,omitzero"`
		} `json:"physicalLocation"`
	}
)

func (r Report) sarif() sarifLog {
	run := sarifRun{Results: []sarifResult{}, Invocations: []sarifInvocation{{!r.Incomplete}}}
	run.Tool.Driver.Name = r.Tool
	run.Tool.Driver.Rules = []sarifRule{}
	listed := map[string]bool{}
	for _, f := range r.Findings {
		if !listed[f.Rule] {
			listed[f.Rule] = true
			run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{f.Rule})
		}
		run.Results = append(run.Results, f.sarif())
	}
	return sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
}

func (f Finding) sarif() sarifResult {
	result := sarifResult{RuleID: f.Rule, Level: string(f.Severity)}
	if f.Severity == Notice {
		result.Level = "note"
	}
	// In a SARIF message, "[text](target)" is a link.
	result.Message.Text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(f.explained())
	if f.Commit != "" {
		result.Properties = map[string]string{"commit": f.Commit}
	}
	if f.File != "" {
		var location sarifLocation
		location.Physical.Artifact.URI = (&url.URL{Path: f.File}).String()
		if f.Line > 0 {
			location.Physical.Region.StartLine, location.Physical.Region.EndLine = f.Line, f.EndLine
		}
		result.Locations = []sarifLocation{location}
	}
	return result
}

// explained is the message with its hint, for formats with one text field.
func (f Finding) explained() string {
	if f.Hint == "" {
		return f.Message
	}
	return f.Message + "\nhint: " + f.Hint
}
