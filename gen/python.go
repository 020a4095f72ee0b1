package gen

import "github.com/amfkit/amfkit/gen/internal/pyemit"

// PythonTypes returns a Python module with a TypedDict or an alias for each type
// that [Generate] would declare. It covers what this project's Python SDK needs,
// and refuses other schemas with a line of the form file:line:col: sentence.
func PythonTypes(schemas ...string) ([]byte, error) {
	r, err := start(Config{Schemas: schemas})
	if err != nil {
		return nil, err
	}
	types, err := r.model(&existing{})
	if err != nil {
		return nil, err
	}
	return pyemit.Module(types)
}
