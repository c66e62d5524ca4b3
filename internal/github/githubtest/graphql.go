//go:build hosts

package githubtest

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

type (
	// An object's field is a value, an error, or a resolver that returns one.
	object   = map[string]any
	resolver = func(args object) any

	graphQLRequest struct {
		Query     string
		Variables object
	}
)

// execute answers with the fields that were selected and no others, so a field
// that a query forgets is missed here as it would be on GitHub.
func execute(request graphQLRequest, root object) object {
	document, err := parser.ParseQuery(&ast.Source{Input: request.Query})
	if err == nil {
		var data any
		if data, err = project(root, document.Operations[0].SelectionSet, request.Variables); err == nil {
			return object{"data": data}
		}
	}
	return object{"data": nil, "errors": []object{{"message": err.Error()}}}
}

func project(value any, selections ast.SelectionSet, variables object) (any, error) {
	switch value := value.(type) {
	case error:
		return nil, value
	case []object:
		list := make([]any, len(value))
		for i, item := range value {
			var err error
			if list[i], err = project(item, selections, variables); err != nil {
				return nil, err
			}
		}
		return list, nil
	case object:
		result := object{}
		return result, pick(result, value, selections, variables)
	}
	return value, nil
}

func pick(into, from object, selections ast.SelectionSet, variables object) (err error) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.InlineFragment:
			if from["__typename"] == selection.TypeCondition {
				err = pick(into, from, selection.SelectionSet, variables)
			}
		case *ast.Field:
			value, known := from[selection.Name]
			if !known {
				return fmt.Errorf("no field %q here", selection.Name)
			}
			if resolve, ok := value.(resolver); ok {
				args := object{}
				for _, argument := range selection.Arguments {
					args[argument.Name], _ = argument.Value.Value(variables) // it parsed, so it has a value
				}
				value = resolve(args)
			}
			into[selection.Alias], err = project(value, selection.SelectionSet, variables)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// connection serves nodes a page at a time.
func connection(nodes []object) resolver {
	return func(args object) any {
		start, first, last := number(args["after"]), number(args["first"]), number(args["last"])
		if max(first, last) > 100 {
			return errors.New("requesting more than 100 records exceeds the limit")
		}
		end := min(start+first, len(nodes))
		if last > 0 {
			start, end = max(len(nodes)-last, 0), len(nodes)
		}
		return object{"totalCount": len(nodes), "nodes": nodes[start:end], "pageInfo": object{"hasNextPage": end < len(nodes), "endCursor": strconv.Itoa(end)}}
	}
}

func number(value any) int {
	n, _ := strconv.Atoi(fmt.Sprint(value)) // an absent argument is 0
	return n
}
