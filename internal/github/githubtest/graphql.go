package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

// resolver is a field that takes arguments, which it gets as text.
type resolver func(args map[string]string) object

// graphQL answers any query over the part of the schema that Data covers.
func (s *Server) graphQL(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Query     string
		Variables object
	}
	if json.NewDecoder(r.Body).Decode(&request) != nil {
		Refuse(w, http.StatusBadRequest, "Problems parsing JSON")
		return
	}
	document, err := parser.ParseQuery(&ast.Source{Input: request.Query})
	if err != nil {
		reply(w, http.StatusOK, object{"errors": []object{{"message": err.Error()}}})
		return
	}
	body := object{}
	root := object{"repository": resolver(func(args map[string]string) object {
		if name := args["owner"] + "/" + args["name"]; name != Repository && name != s.data.FormerName {
			body["errors"] = []object{{"type": "NOT_FOUND", "message": "Could not resolve to a Repository with the name '" + name + "'."}}
			return nil
		}
		return s.repositoryNode()
	})}
	body["data"] = execution{document, request.Variables}.pick(root, document.Operations[0].SelectionSet)
	reply(w, http.StatusOK, body)
}

type execution struct {
	document  *ast.QueryDocument
	variables object
}

// pick takes the selected fields of a node.
func (e execution) pick(node object, selections ast.SelectionSet) object {
	if node == nil {
		return nil
	}
	picked := object{}
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.FragmentSpread:
			for name, value := range e.pick(node, e.document.Fragments.ForName(selection.Name).SelectionSet) {
				picked[name] = value
			}
		case *ast.Field:
			picked[selection.Alias] = e.value(node[selection.Name], selection)
		}
	}
	return picked
}

func (e execution) value(value any, field *ast.Field) any {
	switch value := value.(type) {
	case resolver:
		args := map[string]string{}
		for _, argument := range field.Arguments {
			given, _ := argument.Value.Value(e.variables)
			args[argument.Name] = fmt.Sprint(given)
		}
		return e.pick(value(args), field.SelectionSet)
	case object:
		return e.pick(value, field.SelectionSet)
	case []object:
		return each(value, func(node object) object { return e.pick(node, field.SelectionSet) })
	}
	return value
}

// connection pages items. A cursor is the number of items before it.
func connection[T any](s *Server, items []T, render func(T) object) resolver {
	return func(args map[string]string) object {
		first, _ := strconv.Atoi(args["first"])
		start, _ := strconv.Atoi(args["after"])
		end := min(start+s.pageSize(first), len(items))
		pageInfo := object{"hasNextPage": end < len(items), "endCursor": strconv.Itoa(end)}
		return object{"nodes": each(items[start:end], render), "pageInfo": pageInfo}
	}
}

func (s *Server) repositoryNode() object {
	return object{
		"object": resolver(func(args map[string]string) object {
			if slices.Contains(s.data.Unpushed, args["oid"]) {
				return nil
			}
			return object{"associatedPullRequests": connection(s, s.pullsOf[args["oid"]], s.pullNode)}
		}),
		"pullRequests": resolver(func(args map[string]string) object {
			return connection(s, s.openPulls(args["baseRefName"]), s.pullNode)(args)
		}),
		"pullRequest": resolver(func(args map[string]string) object {
			p, _ := s.findPull(args["number"])
			return s.pullNode(p)
		}),
	}
}

func (s *Server) pullNode(p Pull) object {
	return object{
		"number": p.Number, "title": p.Title, "url": pull(p)["html_url"], "merged": p.Commits != nil, "author": actorNode(p.Author),
		"body": p.Body, "headRefName": cmp.Or(p.HeadRef, "topic"),
		"files":      connection(s, p.Files, func(f File) object { return object{"path": f.Path} }),
		"headRefOid": p.head(), "mergeCommit": object{"oid": p.mergeCommit()},
		"reviews": connection(s, p.Reviews, func(r Review) object {
			return object{
				"state": r.State, "author": actorNode(r.User), "commit": object{"oid": cmp.Or(r.Commit, p.head())},
				"authorCanPushToRepository": r.User != "" && !slices.Contains(s.data.Readers, r.User),
			}
		}),
	}
}

func actorNode(login string) object {
	if login == "" {
		return nil
	}
	return object{"__typename": user(login)["type"], "login": strings.TrimSuffix(login, "[bot]")}
}
