package app

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/textfile"
)

// allowMarkers exempt the line that holds one. They are spelled in parts so that these lines hold none.
var allowMarkers = []string{"devtool" + ":allow", "gitleaks" + ":allow"}

// markedLine is a line that holds a marker.
type markedLine struct {
	number       int
	text, marker string
}

// addedMarkers reports the marked lines that each commit brings. A marker cannot be merged ahead
// of its line, so it is obeyed; but a reviewer should know, also where a later commit takes it out.
func addedMarkers(ctx context.Context, repo *git.Repo, selection git.Selection) (findings []report.Finding, err error) {
	commits, err := repo.Snapshots(ctx, selection)
	if err != nil {
		return nil, err
	}
	if err := repo.FillChanges(ctx, commits, func(*git.Snapshot) {}); err != nil {
		return nil, err
	}
	objects := repo.Objects(ctx)
	defer objects.Close()
	for _, commit := range commits {
		found, err := markersAddedBy(objects, commit)
		if err != nil {
			return nil, err
		}
		findings = append(findings, found...)
	}
	return findings, nil
}

func markersAddedBy(objects *git.Objects, commit git.Snapshot) (findings []report.Finding, err error) {
	earlier := sync.OnceValues(func() (map[string]bool, error) { return markedBefore(objects, commit) })
	for _, change := range commit.Changes() {
		lines, err := markedLines(objects, change.New)
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			known, err := earlier()
			if err != nil {
				return nil, err
			}
			if !known[line.text] {
				findings = append(findings, report.Finding{
					Severity: report.Warning, File: change.New.Path, Line: line.number, Commit: string(commit.ID),
					Message: "this change exempts the line with " + line.marker,
					Hint:    "review the line; --fail-on warning refuses a change that exempts one",
				})
			}
		}
	}
	return findings, nil
}

// markedBefore is the marked lines that a commit's files had, so that a moved one is not new.
func markedBefore(objects *git.Objects, commit git.Snapshot) (map[string]bool, error) {
	known := map[string]bool{}
	for _, change := range slices.Concat(commit.ByParent...) {
		lines, err := markedLines(objects, change.Old)
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			known[line.text] = true
		}
	}
	return known, nil
}

func markedLines(objects *git.Objects, file git.Entry) (lines []markedLine, err error) {
	if !file.Mode.Regular() {
		return nil, nil
	}
	data, err := objects.ReadAtMost(file.ID, textfile.MaxSize)
	if errors.Is(err, git.ErrTooLarge) { // nobody typed it
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if textfile.Detect(data) != textfile.Bytes {
		data, _ = textfile.Decode(data)
	}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		for _, marker := range allowMarkers {
			if bytes.Contains(line, []byte(marker)) {
				lines = append(lines, markedLine{number, string(bytes.TrimSpace(line)), marker})
				break
			}
		}
	}
	return lines, nil
}
