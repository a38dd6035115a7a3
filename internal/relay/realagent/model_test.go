package realagent

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

// model is a scripted Responses API. It answers "said: PROMPT", and repeats a tool's output, except that
// it takes a prompt's first word as an order:
//
//	run COMMAND  runs it
//	ask COMMAND  asks for permission to run it
//	fail         is refused, as on an exhausted quota
type model struct {
	mu       sync.Mutex
	requests strings.Builder
}

type item struct {
	Type      string `json:"type"`
	Role      string `json:"role,omitempty"`
	Content   []part `json:"content,omitempty"`
	Name      string `json:"name,omitempty"`
	CallID    string `json:"call_id,omitempty"`
	Arguments string `json:"arguments,omitempty"`
	Output    string `json:"output,omitempty"`
}

type part struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// heard reports whether any request held text.
func (m *model) heard(text string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return strings.Contains(m.requests.String(), text)
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	m.mu.Lock()
	m.requests.Write(body)
	m.mu.Unlock()
	var request struct{ Input []item }
	_ = json.Unmarshal(body, &request) // items of other shapes do not matter
	if len(request.Input) == 0 {
		http.NotFound(w, r)
		return
	}
	last := request.Input[len(request.Input)-1]
	prompt := last.Output
	if len(last.Content) > 0 {
		prompt = strings.TrimSpace(last.Content[len(last.Content)-1].Text)
	}
	if prompt == "fail" {
		http.Error(w, `{"error":{"message":"the quota is used up"}}`, http.StatusBadRequest)
		return
	}
	answer, _ := json.Marshal(answerTo(prompt))
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range [][2]string{
		{"response.created", `"response":{"id":"r"}`},
		{"response.output_item.done", `"item":` + string(answer)},
		{"response.completed", `"response":{"id":"r"}`},
	} {
		fmt.Fprintf(w, "event: %s\ndata: {\"type\":%[1]q,%s}\n\n", event[0], event[1])
	}
}

func answerTo(prompt string) item {
	order, command, _ := strings.Cut(prompt, " ")
	call := map[string]string{"cmd": command}
	switch order {
	case "ask":
		call["justification"], call["sandbox_permissions"] = "it is needed", "require_escalated"
	case "run":
	default:
		return item{Type: "message", Role: "assistant", Content: []part{{"output_text", "said: " + prompt}}}
	}
	arguments, _ := json.Marshal(call)
	return item{Type: "function_call", Name: "exec_command", CallID: rand.Text(), Arguments: string(arguments)}
}
