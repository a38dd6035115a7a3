package tmux

import (
	"context"
	"crypto/rand"
	"strconv"
	"strings"
)

// markOption is the pane option that holds a Ref's Mark.
const markOption = "@devtool_mark"

// Ref names one pane and no later one: ids start again at %0 when a server
// restarts. One with a Mark can be stored.
type Ref struct {
	Socket    string `json:"socket"`
	ID        string `json:"paneId"`
	Mark      string `json:"mark,omitempty"`
	ServerPID int    `json:"-"` // stands in for Mark between a listing and the act that follows
}

// markPrefix starts the marks that are this pane's own. An option that a pane
// lacks falls through to its window's and to the global one.
func (r Ref) markPrefix() string { return r.ID + "." + strconv.Itoa(r.ServerPID) + "." }

func (p *Pane) setMark(value string) {
	p.Mark = ""
	if strings.HasPrefix(value, p.markPrefix()) {
		p.Mark = value
	}
}

// Is reports whether p is the pane that ref names, alive or not.
func (p Pane) Is(ref Ref) bool {
	if ref.Mark != "" {
		return p.ID == ref.ID && p.Mark == ref.Mark
	}
	return p.ID == ref.ID && p.ServerPID == ref.ServerPID
}

// wellFormed keeps a Ref that was read from a file from becoming a format or a guess.
func (r Ref) wellFormed() bool {
	return IsPaneID(r.ID) && !strings.ContainsAny(r.Mark, "#,{}")
}

// identity is Pane.Is, for the server to evaluate.
func (r Ref) identity() []string {
	if r.Mark == "" {
		return []string{equals("#{pane_id}", r.ID), equals("#{pid}", strconv.Itoa(r.ServerPID))}
	}
	return []string{equals("#{pane_id}", r.ID), equals("#{"+markOption+"}", r.Mark), "#{m:#{pane_id}.#{pid}.*," + r.Mark + "}"}
}

// alive adds that its program still runs. tmux 3.3 crashes on a paste into a dead pane.
func (r Ref) alive() []string { return append(r.identity(), equals("#{pane_dead}", "0")) }

// Marked returns the pane with a Mark. One that it already has is kept, since
// other records may hold it.
func (r Ref) Marked(ctx context.Context) (Pane, error) {
	const current = "#{" + markOption + "}"
	const prefix = "#{pane_id}.#{pid}." // markPrefix, for the server to fill in
	const isOwn = "#{m:" + prefix + "*," + current + "}"
	fresh := prefix + rand.Text()[:16]
	value := "#{?" + isOwn + "," + current + "," + fresh + "}"
	view, err := r.do(ctx, step{then: []command{{"set-option", "-p", "-F", "-t", r.ID, markOption, value}}})
	return view.Pane, err
}
