package agent

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"devtool/internal/config"
)

// scratch gives claude, with its home in a new folder.
func scratch(t testing.TB) Runtime {
	return find(t, config.Agent{Claude: config.AgentRuntime{Home: filepath.Join(t.TempDir(), "a [home]")}}, "claude")
}

func put(t testing.TB, r Runtime, name, text string) string {
	path := filepath.Join(r.Home(), name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAListingReadsOnlyTheEndsOfATranscript(t *testing.T) {
	r := scratch(t)
	path := put(t, r, "projects/p/big.jsonl", `{"type":"user","cwd":"/first","gitBranch":"old","message":{"content":"hello"}}`+"\n")
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	// A hole of 64 GiB, which takes no space but could not be read in a test's time.
	_, err = f.WriteAt([]byte("\n"+`{"type":"custom-title","customTitle":"Renamed"}`+"\n"+`{"cwd":"/later","gitBranch":"new"}`+"\n"), 64<<30)
	if err = errors.Join(err, f.Close()); err != nil {
		t.Skip("no sparse files here:", err)
	}
	if s := r.readAll(r.transcripts())[0]; s.Dir != "/first" || s.Branch != "new" || s.Summary != "Renamed" {
		t.Errorf("got %+v", s)
	}
}

func TestOnlyAWholeTranscriptIsResumed(t *testing.T) {
	r := scratch(t)
	long := `{"text":"` + strings.Repeat("x", 5*tailSize) + `"}`
	for text, want := range map[string]string{
		"{}\n" + long + "\n\n":     "",
		"\uFEFF{}":                 "",
		"":                         "does not start with a record",
		"junk\n{}\n":               "does not start with a record",
		"{}\n" + long[:tailSize*2]: "half-written",
	} {
		put(t, r, "projects/p/id.jsonl", text)
		if err := r.checkResumable(Session{Record: Record{ID: "id"}}); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}

func TestAWorkspaceSurvivesCarriageReturnsAndABadLine(t *testing.T) {
	for _, text := range []string{"cwd: /p\nsummary: one\rtwo\nbranch: b\n", "cwd: /p\nname: a: b: [\nsummary: one two\nbranch: b\nupdated_at: \"20"} {
		if w := parseWorkspace([]byte(text)); w.Cwd != "/p" || w.Summary != "one two" || w.Branch != "b" {
			t.Errorf("%q: got %+v", text, w)
		}
	}
}

func TestASessionOnDiskIsAdoptedOnlyBeyondDoubt(t *testing.T) {
	now := time.Now()
	start := func(key, prompt string, not ...string) Record {
		return Record{Key: key, Runtime: "codex", Dir: "/p", Clues: &clues{Since: now, Prompt: digest(prompt), Not: not}}
	}
	file := func(id, prompt string) Session {
		return Session{Record: Record{ID: id, Runtime: "codex", Dir: "/p", CreatedAt: now}, firstPrompt: digest(prompt)}
	}
	for want, test := range map[string]struct {
		records []Record
		disk    []Session
	}{
		"a=2 b=1":  {[]Record{start("a", "x"), start("b", "y")}, []Session{file("1", "y"), file("2", "x")}},
		"a= b=":    {[]Record{start("a", "x"), start("b", "x")}, []Session{file("1", "x")}},
		"twins=":   {[]Record{start("twins", "x")}, []Session{file("1", "x"), file("2", "x")}},
		"later=2":  {[]Record{start("later", "x", "1")}, []Session{file("1", "x"), file("2", "x")}},
		"another=": {[]Record{start("another", "x")}, []Session{file("1", "y")}},
	} {
		state := records{test.records}
		state.adoptIDs(test.disk)
		var got []string
		for _, record := range state.Sessions {
			got = append(got, record.Key+"="+record.ID)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHeadlessOutputGivesTheIDAndTheAnswer(t *testing.T) {
	for i, test := range []struct{ got, want result }{
		{claudeResult([]byte("warning\n" + `{"session_id":"s","result":"done"}`)), result{"s", "done", ""}},
		{claudeResult([]byte(`[{"type":"system"},{"session_id":"s","result":""}]`)), result{"s", "", ""}},
		{claudeResult([]byte(`{"is_error":true,"subtype":"error_max_turns"}`)), result{"", "", "error_max_turns"}},
		{codexResult([]byte(`{"type":"thread.started","thread_id":"t"}` + "\n" + `{"type":"turn.failed","error":{"message":"quota"}}`)), result{"t", "", "quota"}},
		{codexResult([]byte("plain words\n")), result{"", "plain words", ""}},
	} {
		if test.got != test.want {
			t.Errorf("%d: got %+v", i, test.got)
		}
	}
}

// FuzzAgentsText feeds every reader of what an agent writes.
func FuzzAgentsText(f *testing.F) {
	for _, seed := range []string{
		`{"type":"user","message":{"content":[{"text":"a"}]}}`, "cwd: /p\nsummary: |\n  a", "2026-01-02T03-04-05-x",
		`{"session_id":"a","hook_event_name":"PermissionRequest","tool_name":"Bash","tool_input":{"command":["bash","-lc","ls"]}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, r := range runtimes() {
			r.result(data)
			if e := r.layout.parse(data); len(shorten(e.prompt)) > summaryLength+len(" …") {
				t.Error("the summary is too long")
			}
		}
		parseWorkspace(data)
		rolloutID(string(data))
		if e, err := ParseEvent("", "", data); err == nil {
			if _, shown := e.target(); stripLayout(shown) != "" && !newRequest(e, nil).AppearsIn("│ "+shown+" │") {
				t.Errorf("%q is not found in its own dialog", shown)
			}
		}
	})
}
