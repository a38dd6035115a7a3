package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	api "github.com/google/go-github/v93/github"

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
	api      *api.Client
}

// Open finds repo's repository on GitHub and a token for it, without using the
// network. With no token the client is anonymous. With no such repository the
// error matches ErrNoForge.
func Open(ctx context.Context, repo *git.Repo, options Options) (*Client, error) {
	repository, err := locate(ctx, repo, options.Repository)
	if err != nil {
		return nil, err
	}
	c := &Client{Repository: repository, timeout: cmp.Or(options.Timeout, defaultTimeout)}
	if c.endpoint, err = endpointOf(repository.Host); err != nil {
		return nil, err
	}
	token := c.endpoint.token(ctx)
	c.hasToken = token != ""
	c.api, err = api.NewClient(
		api.WithTransport(guard{c.endpoint, token}), api.WithURLs(new(c.endpoint.rest.String()), nil),
		api.WithUserAgent("devtool"), api.WithDisableRateLimitCheck())
	return c, err
}

// RequireToken fails when the client is anonymous.
func (c *Client) RequireToken() error {
	if c.hasToken {
		return nil
	}
	return errs.Errorf("no token for %s", webHost(c.endpoint.rest)).WithHint("%s", c.endpoint.tokenHint())
}

var errElsewhere = errors.New("the reply points to another host, which was not contacted")

// guard is the one place that adds the token. Every request passes it, those
// that follow a redirect or a Link header too.
type guard struct {
	endpoint endpoint
	token    string
}

func (g guard) RoundTrip(request *http.Request) (*http.Response, error) {
	if !sameOrigin(request.URL, g.endpoint.rest) {
		return nil, fmt.Errorf("%w: %s", errElsewhere, request.URL.Host)
	}
	trace.Printf("github: %s %s", request.Method, request.URL.RequestURI())
	if g.token != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+g.token)
	}
	return http.DefaultTransport.RoundTrip(request)
}
