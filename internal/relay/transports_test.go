//go:build !darwin

package relay

import (
	"strings"
	"testing"
)

// This package's tests must not import relaytest, which would link SQLite.
func TestIMessageSaysThatItNeedsMacOS(t *testing.T) {
	r := scratchRelay(t)
	r.Settings.Relay.IMessage.AllowedHandles = []string{"me@example.com"}
	_, err := r.Transports(t.Context())
	if err == nil || !strings.Contains(err.Error(), "only on macOS") {
		t.Errorf("got %v", err)
	}
}
