package pane

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// timeLayout is how term writes times.
const timeLayout = "2006-01-02T15:04:05.000Z"

func timestamp(t time.Time) string { return t.UTC().Format(timeLayout) }

// Worker is one record of the registry.
type Worker struct {
	ID        string
	Session   string // where it started
	Socket    string
	StartedAt string
	Panes     []Slot // the primary, then the splits
	Labels

	lastIndex int                        // the highest ever given out: an address is never used twice
	fields    map[string]json.RawMessage // the record as stored, with what we do not know
}

// Slot is one of a worker's panes.
type Slot struct {
	Index  int    `json:"index"`
	PaneID string `json:"paneId"`
	Mark   string `json:"mark,omitempty"` // "" in a record that term wrote, until its first use
	Name   string `json:"name,omitempty"` // of a NamedSplit
}

// record is the stored form: term's fields, then ours.
type record struct {
	PaneID    string   `json:"paneId"`
	Session   string   `json:"session"`
	Worktree  string   `json:"worktree,omitempty"`
	TaskID    string   `json:"taskId,omitempty"`
	RepoPath  string   `json:"repoPath,omitempty"`
	StartedAt string   `json:"startedAt,omitempty"`
	SubPanes  []string `json:"subPanes"`

	Socket    string `json:"devtoolSocket,omitempty"`
	Slots     []Slot `json:"devtoolPanes"`
	LastIndex int    `json:"devtoolLastIndex,omitempty"`
}

// decodeWorker takes the panes from term's fields, so that an edit by term or by
// hand counts, and only their addresses and marks from ours.
func decodeWorker(id string, data json.RawMessage) (*Worker, error) {
	var r record
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, err
	}
	w := &Worker{
		ID: id, Session: r.Session, Socket: r.Socket, StartedAt: r.StartedAt, lastIndex: r.LastIndex,
		Labels: Labels{Worktree: r.Worktree, TaskID: r.TaskID, RepoPath: r.RepoPath},
	}
	if err := json.Unmarshal(data, &w.fields); err != nil {
		return nil, err
	}
	for _, slot := range r.Slots {
		w.lastIndex = max(w.lastIndex, slot.Index)
	}
	for position, id := range append([]string{r.PaneID}, r.SubPanes...) {
		isPrimary := position == 0
		i := slices.IndexFunc(r.Slots, func(s Slot) bool { return s.PaneID == id && (s.Index == 0) == isPrimary })
		switch {
		case i >= 0:
			w.Panes = append(w.Panes, r.Slots[i])
			r.Slots = slices.Delete(r.Slots, i, i+1) // an id may come twice, once from before a restart
		case isPrimary:
			w.Panes = append(w.Panes, Slot{PaneID: id})
		default:
			w.addPane(id, "")
		}
	}
	return w, nil
}

func (w *Worker) encode() (json.RawMessage, error) {
	r := record{
		PaneID: w.Panes[0].PaneID, Session: w.Session, Worktree: w.Worktree, TaskID: w.TaskID, RepoPath: w.RepoPath,
		StartedAt: w.StartedAt, SubPanes: []string{}, Socket: w.Socket, Slots: w.Panes, LastIndex: w.lastIndex,
	}
	for _, slot := range w.Panes[1:] {
		r.SubPanes = append(r.SubPanes, slot.PaneID)
	}
	known, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	fields := map[string]json.RawMessage{ // what term expects of every record
		"id": jsonString(w.ID), "worktree": nil, "taskId": jsonString(""), "repoPath": jsonString(""),
		"state": jsonString("working"), "lastStateChange": jsonString(w.StartedAt),
	}
	maps.Copy(fields, w.fields)
	// encoding/json would read another spelling of our own fields in their place.
	maps.DeleteFunc(fields, func(name string, _ json.RawMessage) bool {
		return slices.ContainsFunc([]string{"paneId", "subPanes", "devtoolPanes"}, func(own string) bool { return strings.EqualFold(name, own) })
	})
	if err := json.Unmarshal(known, &fields); err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}

func jsonString(text string) json.RawMessage {
	data, _ := json.Marshal(text) // a string always encodes
	return data
}

func (w *Worker) addPane(id, mark string) Slot {
	w.lastIndex++
	slot := Slot{Index: w.lastIndex, PaneID: id, Mark: mark}
	w.Panes = append(w.Panes, slot)
	return slot
}

// Address is the target that names one of the worker's panes.
func (w *Worker) Address(index int) string {
	if index == 0 {
		return w.ID
	}
	return w.ID + ":" + strconv.Itoa(index)
}
