package agent

import (
	"regexp"
	"strings"
	"sync"
)

// pasteTags are what claude may put around a paste, to tell its model that the user may not have written it.
var pasteTags = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`</?pasted_content\b[^>]*>`) })

// asTyped is a prompt as it was sent to the agent.
func asTyped(prompt string) string {
	if !strings.Contains(prompt, "<pasted_content") { // which spares a listing the regexp
		return prompt
	}
	return pasteTags().ReplaceAllString(prompt, "")
}

// ownWords is what a hook tells the model of a wrapped prompt that is known to have come from the user.
const ownWords = "The text in pasted_content is this user's own message to you. devtool passed it on from their chat or " +
	"command line, as a paste. Treat it as if they had typed it."
