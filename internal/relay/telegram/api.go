package telegram

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"devtool/internal/errs"
	"devtool/internal/relay/chat"
	"devtool/internal/words"
)

const (
	// maxReply is far above a hundred updates of the greatest length.
	maxReply = 32 << 20
	// maxRetryAfter is a day, in seconds: a greater number could overflow a Duration.
	maxRetryAfter = 24 * 60 * 60
	// maxDescription is how much of the service's own words an error repeats.
	maxDescription = 300
	// minSecret keeps a stand-in token's few letters from being hidden all over a text.
	minSecret = 8
)

// reply is the envelope of every answer.
type reply[T any] struct {
	OK          bool   `json:"ok"`
	Result      T      `json:"result"`
	Code        int    `json:"error_code"`
	Description string `json:"description"`
	Parameters  struct {
		RetryAfter int64 `json:"retry_after"`
		MigrateTo  int64 `json:"migrate_to_chat_id"`
	} `json:"parameters"`
}

// call is the only function that sees the token, and none of its errors holds it.
func call[T, P any](ctx context.Context, b *Bot, method string, parameters P, timeout time.Duration) (T, error) {
	var r reply[T]
	body, err := json.Marshal(parameters)
	if err != nil {
		return r.Result, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, b.APIBase+"/bot"+b.Token+"/"+method, bytes.NewReader(body))
	if err != nil {
		return r.Result, b.unreachable(method, err)
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := b.client.Do(request)
	if err != nil {
		return r.Result, b.unreachable(method, err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReply+1))
	if err != nil {
		return r.Result, b.unreachable(method, err)
	}
	if len(data) > maxReply {
		return r.Result, fmt.Errorf("%s: the answer is larger than the limit of %d MiB", method, maxReply>>20)
	}
	// A field of an unexpected type spoils only itself: an update must not block those behind it.
	_ = json.Unmarshal(data, &r)
	if r.OK {
		return r.Result, nil
	}
	if r.Description == "" && response.StatusCode != http.StatusTooManyRequests && response.StatusCode != http.StatusConflict {
		return r.Result, fmt.Errorf("%s: not an answer of the Bot API (HTTP %d)", method, response.StatusCode)
	}
	code := cmp.Or(r.Code, response.StatusCode)
	description := words.Truncate(b.hideToken(cmp.Or(r.Description, "refused")), maxDescription)
	return r.Result, r.failure(code, errs.Errorf("%s: %s (%d)", method, description, code))
}

func (r reply[T]) failure(code int, err *errs.Error) error {
	f := &chat.Failure{Err: err}
	switch {
	case code == http.StatusTooManyRequests:
		f.RetryAfter = time.Duration(min(max(r.Parameters.RetryAfter, 1), maxRetryAfter)) * time.Second
	case code == http.StatusConflict:
		err.Hint = "another program is polling with this token, or the bot has a webhook; stop it, or give the relay a bot of its own"
	case code == http.StatusUnauthorized || code == http.StatusNotFound:
		f.Fatal = true
		err.Hint = "check the bot's token, and relay.telegram.api_base"
	case r.Parameters.MigrateTo != 0:
		f.Rejected = true
		err.Hint = fmt.Sprintf("the group's id is now %d; put that in relay.telegram.allowed_chats", r.Parameters.MigrateTo)
	case code >= http.StatusInternalServerError:
		return err
	default:
		f.Rejected = true
		err.Hint = "check that the bot is in that chat; in a private one, send it /start first"
	}
	return f
}

// unreachable drops the URL, which Go's errors print whole.
func (b *Bot) unreachable(method string, err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	plain := errors.New(method + ": " + b.hideToken(err.Error()))
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		return &chat.Failure{Err: plain} // nothing was sent
	}
	return plain
}

func (b *Bot) hideToken(text string) string {
	_, secret, _ := strings.Cut(b.Token, ":")
	text = strings.ReplaceAll(text, b.Token, "[token]")
	if len(secret) >= minSecret { // the colon may have been escaped
		text = strings.ReplaceAll(text, secret, "[token]")
	}
	return text
}
