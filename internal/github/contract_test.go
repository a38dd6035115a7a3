package github_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"

	"devtool/internal/git"
	"devtool/internal/github"
	"devtool/internal/github/githubtest"
	"devtool/internal/published"
)

type exchange struct {
	request     *http.Request
	sent, reply []byte
}

// converse makes every kind of request that the client has, and returns what was said.
func converse(t *testing.T, noGraphQL bool) (exchanges []exchange) {
	data := githubtest.Data{
		PageSize: 2, NoGraphQL: noGraphQL,
		Issues: []githubtest.Issue{{Number: 1, Title: "a", Body: "b", Labels: []string{"x"}, Milestone: "v1"}, {Number: 2, Closed: true}},
		Pulls: []githubtest.Pull{
			{Number: 3, Labels: []string{"x"}, Fork: "other/app", Files: []githubtest.File{{Path: "a", Patch: "@@"}}, Offered: []string{"c"}},
			{Number: 4, Author: "deps[bot]", Commits: []string{string(commit(1))},
				Reviews: []githubtest.Review{{User: "a", State: "APPROVED"}, {State: "COMMENTED"}, {User: "b", State: "DISMISSED"}}},
		},
		Checks:   []githubtest.Check{{Name: "a", Conclusion: "success"}, {Name: "b", Run: 7, Workflow: 1}},
		Statuses: []githubtest.Status{{Context: "c", State: "pending"}},
	}
	server, client := serve(t, data, github.Options{})
	server.Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Header.Get("Recording") != "" {
			return false
		}
		sent, _ := io.ReadAll(r.Body)
		again, recorder := r.Clone(r.Context()), httptest.NewRecorder()
		again.Body = io.NopCloser(bytes.NewReader(sent))
		again.Header.Set("Recording", "yes")
		server.Config.Handler.ServeHTTP(recorder, again)
		if recorder.Code == http.StatusOK {
			exchanges = append(exchanges, exchange{r, sent, recorder.Body.Bytes()})
		}
		r.Body = io.NopCloser(bytes.NewReader(sent))
		return false
	})
	ctx := t.Context()
	for _, err := range []error{
		second(client.Issue(ctx, 1)), second(client.Issue(ctx, 3)), second(client.PullRequest(ctx, 3)),
		second(client.Labels(ctx)), second(client.Milestones(ctx)), second(client.OpenWithLabel(ctx, "x")),
		second(client.OpenInMilestone(ctx, github.Milestone{Number: 1})),
		second(client.MergedPulls(ctx, []git.ID{commit(1), commit(2)})), second(client.Checks(ctx, commit(1))),
		second(client.WorkflowOf(ctx, "7")), second(client.OpenPulls(ctx, "main")), second(client.PullCommits(ctx, 3)),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	server.Close() // waits for the handlers
	return exchanges
}

func second[T any](_ T, err error) error { return err }

func commit(n int) git.ID { return git.ID(fmt.Sprintf("c%039x", n)) }

type node = map[string]any

func decode(t *testing.T, data []byte) (value any) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// openAPI is GitHub's description of its REST API.
type openAPI node

// at walks down keys, following references.
func (api openAPI) at(from any, keys ...string) node {
	n, _ := from.(node)
	if ref, ok := n["$ref"].(string); ok {
		n = api.at(node(api), strings.Split(ref, "/")[1:]...)
	}
	if len(keys) == 0 {
		return n
	}
	return api.at(n[keys[0]], keys[1:]...)
}

// check finds a field that the schema does not have, or has with another type.
// The stand-in may leave fields out.
func (api openAPI) check(schema node, value any, place string) error {
	if value == nil && schema["nullable"] == true {
		return nil
	}
	for _, keyword := range []string{"oneOf", "anyOf"} {
		if choices, ok := schema[keyword].([]any); ok {
			if slices.ContainsFunc(choices, func(c any) bool { return api.check(api.at(c), value, place) == nil }) {
				return nil
			}
			return fmt.Errorf("%s fits none of its forms", place)
		}
	}
	if allowed, ok := schema["enum"].([]any); ok && !slices.Contains(allowed, value) {
		return fmt.Errorf("%s cannot be %v", place, value)
	}
	kind, children := "null", map[string]any{}
	switch value := value.(type) {
	case string:
		kind = "string"
	case bool:
		kind = "boolean"
	case float64:
		kind = "integer"
	case []any:
		kind = "array"
		for _, item := range value {
			if err := api.check(api.at(schema, "items"), item, place+"[]"); err != nil {
				return err
			}
		}
	case node:
		kind, children = "object", value
	}
	if schema["type"] != kind {
		return fmt.Errorf("%s is %s; GitHub describes %v", place, kind, schema["type"])
	}
	for name, child := range children {
		if err := api.check(api.at(schema, "properties", name), child, place+"."+name); err != nil {
			return err
		}
	}
	return nil
}

func TestRESTRequestsAndRepliesMatchGitHubsDescription(t *testing.T) {
	api := openAPI(decode(t, published.Read(t, published.GitHubREST)).(node))
	operations := map[string]string{
		`labels`: "labels", `milestones`: "milestones", `issues`: "issues", `issues/\d+`: "issues/{issue_number}",
		`pulls/\d+`: "pulls/{pull_number}", `pulls/\d+/reviews`: "pulls/{pull_number}/reviews", `commits/\w+/pulls`: "commits/{commit_sha}/pulls",
		`commits/\w+/check-runs`: "commits/{ref}/check-runs", `commits/\w+/status`: "commits/{ref}/status", `actions/runs/\d+`: "actions/runs/{run_id}",
		`collaborators/\w+/permission`: "collaborators/{username}/permission",
		`pulls`:                        "pulls", `pulls/\d+/files`: "pulls/{pull_number}/files", `pulls/\d+/commits`: "pulls/{pull_number}/commits",
	}
	unused := maps.Clone(operations)
	for _, e := range converse(t, true) {
		var operation node
		for pattern, path := range operations {
			if regexp.MustCompile(`^/(repos/acme/app|repositories/1)/` + pattern + `$`).MatchString(e.request.URL.Path) {
				operation = api.at(node(api), "paths", "/repos/{owner}/{repo}/"+path, "get")
				delete(unused, pattern)
			}
		}
		parameters, _ := operation["parameters"].([]any)
		for name := range e.request.URL.Query() {
			if !slices.ContainsFunc(parameters, func(p any) bool { return api.at(p)["name"] == name }) {
				t.Errorf("%s: GitHub has no parameter %s", e.request.URL, name)
			}
		}
		schema := api.at(operation, "responses", "200", "content", "application/json", "schema")
		if err := api.check(schema, decode(t, e.reply), "reply"); err != nil {
			t.Errorf("%s: %v", e.request.URL, err)
		}
	}
	if len(unused) > 0 {
		t.Errorf("never asked: %v", unused)
	}
	if api.check(api.at(node(api), "components", "schemas", "label"), node{"title": "x"}, "label") == nil {
		t.Error("an invented field goes unnoticed")
	}
}

// loadSchema drops what the published schema has against the specification:
// it deprecates fields that an interface requires.
func loadSchema(t *testing.T) *ast.Schema {
	document, err := parser.ParseSchemas(validator.Prelude, &ast.Source{Input: string(published.Read(t, published.GitHubGraphQL))})
	if err != nil {
		t.Fatal(err)
	}
	for _, definition := range document.Definitions {
		for _, field := range definition.Fields {
			field.Directives = nil
		}
	}
	schema, err := validator.ValidateSchemaDocument(document)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

// checkSelection compares a reply with the types of what was selected.
func checkSelection(t *testing.T, schema *ast.Schema, selections ast.SelectionSet, reply node) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.FragmentSpread:
			checkSelection(t, schema, selection.Definition.SelectionSet, reply)
		case *ast.Field:
			checkValue(t, schema, selection, selection.Definition.Type, reply[selection.Alias])
		}
	}
}

func checkValue(t *testing.T, schema *ast.Schema, field *ast.Field, typ *ast.Type, value any) {
	definition, fits := schema.Types[typ.Name()], false
	switch value := value.(type) {
	case nil:
		fits = !typ.NonNull
	case []any:
		for _, item := range value {
			checkValue(t, schema, field, typ.Elem, item)
		}
		fits = typ.Elem != nil
	case node:
		checkSelection(t, schema, field.SelectionSet, value)
		fits = definition.IsCompositeType() && typ.Elem == nil
	case string:
		fits = definition.EnumValues.ForName(value) != nil || slices.Contains([]string{"String", "URI", "GitObjectID"}, typ.NamedType)
	case bool:
		fits = typ.NamedType == "Boolean"
	case float64:
		fits = typ.NamedType == "Int"
	}
	if !fits {
		t.Errorf("%s is %v; GitHub describes %s", field.Name, value, typ)
	}
}

func TestGraphQLQueriesAndRepliesMatchGitHubsSchema(t *testing.T) {
	schema, queries := loadSchema(t), 0
	for _, e := range converse(t, false) {
		if e.request.Method != http.MethodPost {
			continue
		}
		queries++
		sent := decode(t, e.sent).(node)
		document, errs := gqlparser.LoadQueryWithRules(schema, sent["query"].(string), nil)
		if errs != nil {
			t.Fatalf("%v in\n%s", errs, sent["query"])
		}
		if _, err := validator.VariableValues(schema, document.Operations[0], sent["variables"].(node)); err != nil {
			t.Error(err)
		}
		checkSelection(t, schema, document.Operations[0].SelectionSet, decode(t, e.reply).(node)["data"].(node))
	}
	if queries != 3 {
		t.Errorf("saw %d queries, want a batch, a second page of reviews and the open pull requests", queries)
	}
}
