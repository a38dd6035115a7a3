package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/trace"
)

const defaultTimeout = 30 * time.Second

// Options adjust Open. The zero value suits most callers.
type Options struct {
	Repository string        // "OWNER/NAME", in place of the remote's
	Timeout    time.Duration // for each request
}

// Client asks about one repository. It is safe for concurrent use.
type Client struct {
	Repository
	endpoint endpoint
	hasToken bool
	timeout  time.Duration
	http     *http.Client
}

// Open finds repo's repository on GitHub and a token for it, without using the
// network. With no token the client is anonymous. With no such repository the
// error matches ErrNoForge.
func Open(ctx context.Context, repo *git.Repo, options Options) (*Client, error) {
	repository, err := locate(ctx, repo, options.Repository)
	if err != nil {
		return nil, err
	}
	endpoint, err := endpointOf(repository.Host)
	if err != nil {
		return nil, err
	}
	token := endpoint.token(ctx)
	return &Client{
		Repository: repository,
		endpoint:   endpoint,
		hasToken:   token != "",
		timeout:    cmp.Or(options.Timeout, defaultTimeout),
		http:       &http.Client{Transport: tokenTransport{endpoint, token}},
	}, nil
}

// HasToken reports whether Open found a token. Only a request can tell whether it is good.
func (c *Client) HasToken() bool { return c.hasToken }

// RequireToken fails when the client is anonymous.
func (c *Client) RequireToken() error {
	if c.hasToken {
		return nil
	}
	return errs.Errorf("no token for %s", webHost(c.endpoint.rest)).WithHint("%s", c.endpoint.tokenHint())
}

var errOtherHost = errors.New("the reply points to another host, which was not contacted")

// tokenTransport is the one place that adds the token. Every request passes it, those
// that follow a redirect or a Link header too.
type tokenTransport struct {
	endpoint endpoint
	token    string
}

func (t tokenTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if !sameOrigin(request.URL, t.endpoint.rest) {
		return nil, fmt.Errorf("%w: %s", errOtherHost, request.URL.Host)
	}
	trace.Printf("github: %s %s", request.Method, request.URL.RequestURI())
	if t.token != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+t.token)
	}
	return http.DefaultTransport.RoundTrip(request)
}
