package github

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"devtool/internal/errs"
	"devtool/internal/words"
)

// ErrNotFound means that there is no such thing, or that the token may not see it.
var ErrNotFound = errors.New("not found")

const (
	maxErrorBody = 1 << 20 // bytes that are read of it
	maxMessage   = 200     // columns that are shown of the server's words
	// retryStep is how much longer each wait after a server's failure is than the last.
	retryStep = 200 * time.Millisecond
)

// apiError is a reply with an error status.
type apiError struct {
	status      int // 0 for an error of GraphQL's
	message     string
	rateLimited bool
	wait        time.Duration // until the rate limit lifts
}

func (r *apiError) Error() string {
	if r.status == 0 {
		return strconv.Quote(r.message)
	}
	return fmt.Sprintf("%d %s", r.status, cmp.Or(r.message, http.StatusText(r.status)))
}

func (r *apiError) Is(target error) bool {
	return target == ErrNotFound && (r.status == http.StatusNotFound || r.status == http.StatusGone)
}

func apiErrorOf(response *http.Response) *apiError {
	var body struct{ Message string }
	_ = json.NewDecoder(io.LimitReader(response.Body, maxErrorBody)).Decode(&body) // a proxy's page has no message
	r := &apiError{status: response.StatusCode, message: words.Truncate(body.Message, maxMessage)}
	if r.status == http.StatusForbidden || r.status == http.StatusTooManyRequests {
		wait, stated := rateLimitWait(response.Header)
		r.wait = wait
		r.rateLimited = stated || r.status == http.StatusTooManyRequests || strings.Contains(r.message, "rate limit")
	}
	return r
}

// rateLimitWait obeys retry-after, else the reset time. With neither, GitHub asks for a minute.
func rateLimitWait(header http.Header) (wait time.Duration, stated bool) {
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 31); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64)
	if err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		return max(time.Until(time.Unix(reset, 0)), time.Second), true
	}
	return time.Minute, false
}

// hasStatus reports whether err is a reply with one of the statuses.
func hasStatus(err error, statuses ...int) bool {
	r, ok := errors.AsType[*apiError](err)
	return ok && slices.Contains(statuses, r.status)
}

func retryDelay(err error, try int) (wait time.Duration, again bool) {
	r, ok := errors.AsType[*apiError](err)
	switch {
	case !ok:
		return 0, false
	case r.rateLimited:
		return r.wait, true
	}
	return time.Duration(try) * retryStep, r.status >= http.StatusInternalServerError
}

// explain words a failed request's error, with what to do about it.
func (c *Client) explain(ctx context.Context, err error) error {
	host := c.endpoint.rest.Host
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	r, refused := errors.AsType[*apiError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, errBadReply):
		return err
	case errors.Is(err, errOtherHost):
		return c.badReply("%v", err)
	case errors.Is(err, context.DeadlineExceeded):
		return errs.Errorf("%s timed out after %v", host, c.timeout).WithHint("check the network, and try again")
	case !refused:
		return errs.Errorf("cannot reach %s: %w", host, err).WithHint("check the network, and try again")
	}
	explained := errs.Errorf("%s answered %w for %s", host, r, c.Repository)
	switch {
	case r.status >= http.StatusInternalServerError:
		return explained.WithHint("try again later")
	case r.rateLimited:
		return errs.Errorf("the rate limit of %s is used up (%w)", host, r).WithHint("try again in %v", r.wait.Round(time.Second))
	case r.status == http.StatusUnauthorized:
		return explained.WithHint("the token is wrong or has expired: %s", c.endpoint.tokenHint())
	case !c.hasToken:
		return explained.WithHint("a private repository needs a token: %s", c.endpoint.tokenHint())
	}
	return explained.WithHint("check the name, and that the token may read its contents, issues, pull requests, checks and statuses")
}
