package scratch

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPlainTypes(t *testing.T) {
	const generated = `package types

type Root struct {
	Name  jsonrt.Nullable[string]     'json:"name,omitzero"'
	Tags  jsonrt.Nullable[[]Union]    'json:"tags,omitzero"'
	When  *jsonrt.DateTime            'json:"when,omitzero"'
	Mode  *Mixed                      'json:"mode,omitzero"'
	Extra map[string]jsonrt.Raw       'json:"-"'
}
type Union struct{ Value any }
type Mixed jsonrt.Raw
type Patterned struct{ Matches map[string]Root 'json:"-"' }
type Colour string

const Red Colour = "red"

func (v *Root) UnmarshalJSON([]byte) error { return nil }
`
	const want = `package types
import "encoding/json"
type rawMessage = json.RawMessage
type Root struct {
	Name *string 'json:"name,omitzero"'
	Tags []Union 'json:"tags,omitzero"'
	When *string 'json:"when,omitzero"'
	Mode Mixed   'json:"mode,omitzero"'
}
type Union = any
type Mixed = rawMessage
type Patterned map[string]Root
type Colour string
`
	got, err := plainTypes([]byte(strings.ReplaceAll(generated, "'", "`")))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, strings.NewReplacer("`", "'", "\n\n", "\n").Replace(string(got))); diff != "" {
		t.Error(diff)
	}
}
