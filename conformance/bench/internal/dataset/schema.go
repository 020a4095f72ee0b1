package dataset

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
)

// Schema is a JSON Schema as plain values.
type Schema struct{ root any }

// ReadSchema reads a JSON file.
func ReadSchema(path string) (*Schema, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(withoutMark(text)))
	decoder.UseNumber()
	var s Schema
	if err := decoder.Decode(&s.root); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &s, nil
}

// SelfContained tells whether every $ref stays in the file. It also looks where no
// schema is expected, since a pointer can lead anywhere.
func (s *Schema) SelfContained() bool { return selfContained(s.root) }

func selfContained(value any) bool {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if !selfContained(item) {
				return false
			}
		}
	case map[string]any:
		if ref, ok := value["$ref"].(string); ok && !strings.HasPrefix(ref, "#") {
			return false
		}
		for _, member := range value {
			if !selfContained(member) {
				return false
			}
		}
	}
	return true
}

// Eased returns the schema's text less the annotations that other generators act
// on or stumble over. With formats off, it accepts the same documents. It changes s.
func (s *Schema) Eased() ([]byte, error) {
	ease(s.root)
	return json.Marshal(s.root)
}

func ease(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			ease(item)
		}
	case map[string]any:
		for keyword, operand := range value {
			switch keyword {
			case "default", "examples", "format":
				delete(value, keyword)
			case "const", "enum", "dependentRequired":
			case "properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas":
				named, _ := operand.(map[string]any)
				for _, schema := range named {
					ease(schema)
				}
			default:
				ease(operand)
			}
		}
	}
}
