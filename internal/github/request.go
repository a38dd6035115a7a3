package github

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"devtool/internal/errs"
	"devtool/internal/trace"
)

// apiVersion is the version of the REST API whose replies this package decodes.
const apiVersion = "2022-11-28"

// Limits on what a server can make us do.
const (
	maxReply = 32 << 20
	maxPages = 1000
	maxTries = 3
	maxWait  = 15 * time.Second
)

// path is an address below the repository's own.
func (c *Client) path(format string, args ...any) string {
	return "repos/" + c.String() + "/" + fmt.Sprintf(format, args...)
}

// send makes a request and decodes its reply, trying again where the server
// asks for a short wait. body is JSON, or nil.
func send[T any](ctx context.Context, c *Client, method, address string, body []byte) (reply T, header http.Header, err error) {
	for try := 1; ; try++ {
		data, header, err := c.sendOnce(ctx, method, address, body)
		if err == nil {
			// An empty or null reply must not pass for an empty list.
			if json.Unmarshal(data, &reply) != nil || bytes.Equal(bytes.TrimSpace(data), []byte("null")) {
				err = c.badReply("it is not the JSON that was asked for")
			}
			return reply, header, err
		}
		wait, again := retryDelay(err, try)
		if !again || try == maxTries || wait > maxWait {
			return reply, nil, c.explain(ctx, err)
		}
		trace.Printf("github: trying again in %v", wait)
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return reply, nil, ctx.Err()
		}
	}
}

func (c *Client) sendOnce(ctx context.Context, method, address string, body []byte) ([]byte, http.Header, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	request, err := c.newRequest(ctx, method, address, body)
	if err != nil {
		return nil, nil, err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	// With 202, GitHub says that it has no answer yet.
	if response.StatusCode >= http.StatusMultipleChoices || response.StatusCode == http.StatusAccepted {
		return nil, nil, apiErrorOf(response)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReply+1))
	if len(data) > maxReply {
		err = c.badReply("it is larger than the limit of %d MiB", maxReply>>20)
	}
	return data, response.Header, err
}

// newRequest takes a whole address, or one below the root of the REST API.
func (c *Client) newRequest(ctx context.Context, method, address string, body []byte) (*http.Request, error) {
	target, err := c.endpoint.rest.Parse(address)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, method, target.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/vnd.github.v3+json")
	request.Header.Set("User-Agent", "devtool")
	request.Header.Set("X-GitHub-Api-Version", apiVersion)
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	return request, nil
}

func get[T any](ctx context.Context, c *Client, address string) (T, error) {
	reply, _, err := send[T](ctx, c, http.MethodGet, address, nil)
	return reply, err
}

// getPages follows the Link headers from address to the last page.
func getPages[T any](ctx context.Context, c *Client, address string) ([]T, error) {
	var all []T
	seen := map[string]bool{}
	for address != "" {
		if seen[address] || len(seen) == maxPages {
			return nil, c.badReply("its pages do not end")
		}
		seen[address] = true
		page, header, err := send[T](ctx, c, http.MethodGet, address, nil)
		if err != nil {
			return nil, err
		}
		all = append(all, page)
		address = nextPage(strings.Join(header.Values("Link"), ","))
	}
	return all, nil
}

// nextPage takes the address whole, as it may hold a cursor or another path.
func nextPage(links string) string {
	for link := range strings.SplitSeq(links, "<") {
		address, parameters, _ := strings.Cut(link, ">")
		if strings.Contains(strings.ReplaceAll(parameters, `"`, ""), "rel=next") {
			return address
		}
	}
	return ""
}

var errBadReply = errors.New("cannot be used")

func (c *Client) badReply(format string, args ...any) error {
	return errs.Errorf("a reply from %s %w: %s", c.endpoint.rest.Host, errBadReply, fmt.Sprintf(format, args...)).
		WithHint("try again, and check that %s is GitHub's API; --debug shows each request", c.endpoint.rest.Redacted())
}
