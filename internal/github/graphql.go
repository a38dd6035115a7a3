package github

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"devtool/internal/words"
)

// errNoGraphQL means that the server offers REST alone, as some proxies do.
var errNoGraphQL = errors.New("no GraphQL API")

type graphQLReply[T any] struct {
	Data   struct{ Repository *T }
	Errors []struct{ Type, Message string }
}

// query asks for fields of the repository; fragments are those that they use.
// GraphQL reports failures with status 200, even beside partial data.
func query[T any](ctx context.Context, c *Client, fields, fragments string) (result T, err error) {
	text := "query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) {\n" + fields + "} }\n" + fragments
	body := map[string]any{"query": text, "variables": map[string]string{"owner": c.Owner, "name": c.Name}}
	reply, header, err := send[graphQLReply[T]](ctx, c, http.MethodPost, c.endpoint.graphQL.String(), body)
	refused, _ := errors.AsType[*refusal](err)
	switch {
	case refused != nil && slices.Contains([]int{http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented}, refused.status):
		return result, errNoGraphQL
	case err != nil:
		return result, err
	case len(reply.Errors) > 0:
		first := reply.Errors[0]
		r := &refusal{message: words.Truncate(first.Message, 200)}
		if r.limited = first.Type == "RATE_LIMITED" || first.Type == "RATE_LIMIT"; r.limited {
			r.wait, _ = limitWait(header)
		}
		return result, c.explain(ctx, r)
	case reply.Data.Repository == nil:
		return result, c.badReply("it holds no repository")
	}
	return *reply.Data.Repository, nil
}
