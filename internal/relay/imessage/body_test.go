package imessage

import (
	"strings"
	"testing"
	"unicode/utf8"

	"devtool/internal/relay/relaytest"
)

func TestABodyOfAnyLengthIsReadWholeOrNotAtAll(t *testing.T) {
	for _, length := range []int{1, 127, 128, 255, 256, 32767, 32768, 70000} {
		text := strings.Repeat("x", length)
		body := relaytest.AttributedBody(text)
		if got := bodyText(body); got != text {
			t.Errorf("of %d bytes, got %d", length, len(got))
		}
		if got := bodyText(body[:len(body)-7]); got != "" {
			t.Errorf("of %d bytes cut short, got %d", length, len(got))
		}
	}
}

func FuzzBody(f *testing.F) {
	f.Add(relaytest.AttributedBody("héllo"))
	f.Add([]byte("NSString\x84\x01+\x82\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, body []byte) {
		if !utf8.ValidString(bodyText(body)) {
			t.Error("not UTF-8")
		}
	})
}
