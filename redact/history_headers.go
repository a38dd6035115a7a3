package redact

import (
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact/internal/match"
)

// The parts of a commit that are not files, as findings name them.
const (
	inMessage   = "the commit message"
	inIdentity  = "the author or committer"
	inMergedTag = "a tag that the merge carries"
)

// anyone is an identity that only a general pattern, such as the email preset,
// matches. Every commit has one, so such a pattern cannot be meant for them.
const anyone = "Some Body <some.body@mailbox.org>"

// readHeaders may run while the blobs are read.
func (h *history) readHeaders() error {
	for i := range h.commits {
		id := h.commits[i].ID
		header, err := h.objects.CommitHeader(id)
		if err != nil {
			return err
		}
		h.headers[id] = header
	}
	return nil
}

// messageAndHeaders takes stock of a commit's message and headers.
func (h *history) messageAndHeaders(commit *git.Snapshot) (parts []addition, err error) {
	header := h.headers[commit.ID]
	add := func(part, text string) error {
		found, err := h.readText(text)
		parts = append(parts, addition{commit: commit, part: part, found: found})
		return err
	}
	if err := add(inMessage, commit.Message); err != nil {
		return nil, err
	}
	for _, tag := range header.MergedTags {
		_, message, _ := strings.Cut(tag, "\n\n")
		if err := add(inMergedTag, message); err != nil {
			return nil, err
		}
	}
	for _, identity := range slices.Compact([]string{header.Author, header.Committer}) {
		found, err := h.readIdentity(commit, identity)
		if err != nil {
			return nil, err
		}
		parts = append(parts, addition{commit: commit, part: inIdentity, found: found})
	}
	return parts, nil
}

// attribute says which commit a finding is in, and by whom. An author's name may match a pattern too.
func (h *history) attribute(f *report.Finding, commit git.ID) {
	header := h.headers[commit]
	author, isMasked := h.authors[header.Author]
	if !isMasked {
		author = h.Mask(header.Author)
		h.authors[header.Author] = author
	}
	f.Commit, f.Author = string(commit), author
	const lastYear = 9999 // that JSON can spell; a commit may claim any
	if date := header.Authored.UTC(); date.Year() >= 0 && date.Year() <= lastYear {
		f.Date = date
	}
}

func (w *worker) readText(text string) (inventory, error) {
	return w.read("", strings.NewReader(text), int64(len(text)))
}

// readIdentity gives the matches that are to stop a push. The person's own name
// and address are their own choice, so a match there is one warning instead.
func (h *history) readIdentity(commit *git.Snapshot, identity string) (inventory, error) {
	if found, seen := h.identities[identity]; seen {
		return found, nil
	}
	found, err := h.readText(identity)
	if err == nil && !found.empty() {
		var general inventory
		general, err = h.readText(anyone)
		found = found.only(func(o occurrence) bool {
			return !slices.ContainsFunc(general.listed, func(other occurrence) bool { return other.rule == o.rule })
		})
	}
	if !found.empty() && slices.Contains(h.repo.OwnIdentities(h.ctx), identity) {
		own := addition{commit: commit, part: inIdentity, found: found}
		h.result.Findings = append(h.result.Findings, h.findingsOf(own, asOwnIdentity)...)
		found = inventory{}
	}
	h.identities[identity] = found
	return found, err
}

func asOwnIdentity(rule *match.Rule, n int) report.Finding {
	f := asFound("")(rule, n)
	f.Severity, f.Hint = report.Warning, "every commit of yours has this: it is git's user.name or user.email"
	return f
}
