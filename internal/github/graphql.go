package github

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"devtool/internal/words"
)

// errNoGraphQL means that the server offers REST alone, as some proxies do.
var errNoGraphQL = errors.New("no GraphQL API")

type graphQLRequest struct {
	Query     string            `json:"query"`
	Variables map[string]string `json:"variables"`
}

type graphQLReply[T any] struct {
	Data   struct{ Repository *T }
	Errors []struct{ Type, Message string }
}

// query asks for fields of the repository; fragments are those that they use.
// GraphQL reports failures with status 200, even beside partial data.
func query[T any](ctx context.Context, c *Client, fields, fragments string) (result T, err error) {
	text := "query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) {\n" + fields + "} }\n" + fragments
	body, err := json.Marshal(graphQLRequest{Query: text, Variables: map[string]string{"owner": c.Owner, "name": c.Name}})
	if err != nil {
		return result, err
	}
	reply, header, err := send[graphQLReply[T]](ctx, c, http.MethodPost, c.endpoint.graphQL.String(), body)
	switch {
	case hasStatus(err, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented):
		return result, errNoGraphQL
	case err != nil:
		return result, err
	case len(reply.Errors) > 0:
		first := reply.Errors[0]
		r := &apiError{message: words.Truncate(first.Message, maxMessage)}
		if first.Type == "RATE_LIMITED" || first.Type == "RATE_LIMIT" {
			r.rateLimited = true
			r.wait, _ = rateLimitWait(header)
		}
		return result, c.explain(ctx, r)
	case reply.Data.Repository == nil:
		return result, c.badReply("it holds no repository")
	}
	return *reply.Data.Repository, nil
}
