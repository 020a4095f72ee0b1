// Package driver puts the documents of a golden archive through its generated types.
package driver

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/gen/jsonrt"
	"github.com/amfkit/amfkit/gen/testkit"
)

// Types holds the trial of each type, by name. A trial returns the document's error.
type Types map[string]func(t *testing.T, verdict, document string) error

// Run tries each line of dir/documents, and writes the errors to dir/errors.
// An unfit document is valid, but its Go type cannot hold it.
func Run(t *testing.T, dir string, types Types) {
	documents, err := os.ReadFile(filepath.Join(dir, "documents"))
	Check(t, err)
	var report strings.Builder
	for line := range strings.Lines(string(documents)) {
		words := strings.SplitN(strings.TrimSpace(line), " ", 3)
		if types[words[1]] == nil {
			t.Errorf("no type is called %s", words[1])
			continue
		}
		err := types[words[1]](t, words[0], words[2])
		if err != nil {
			fmt.Fprintln(&report, words[1], words[2])
		}
		if invalid, ok := errors.AsType[*jsonrt.ValidationError](err); ok {
			for _, violation := range invalid.Violations {
				fmt.Fprintf(&report, "\t%s, at %q\n", violation, violation.Keyword)
			}
		} else if err != nil {
			fmt.Fprintf(&report, "\t%T: %[1]v\n", err)
		}
	}
	Check(t, os.WriteFile(filepath.Join(dir, "errors"), []byte(report.String()), 0o666))
}

type generated[T any] interface {
	*T
	json.Marshaler
	json.Unmarshaler
	Validate() error
}

// For returns the trial of T.
func For[T any, P generated[T]](validate func([]byte) error) func(*testing.T, string, string) error {
	var last T // the latest valid document, which an error must leave as it is
	return func(t *testing.T, verdict, document string) error {
		before, _ := P(&last).MarshalJSON()
		data := []byte(document)
		validated, decoded := validate(data), P(&last).UnmarshalJSON(data)
		clear(data) // nothing may refer to the caller's buffer
		after, encoded := P(&last).MarshalJSON()
		switch {
		case (validated != nil) != (verdict == "invalid") || (decoded == nil) != (verdict == "valid"):
			t.Errorf("%s %T %s: validating gives %v, and decoding %v", verdict, last, document, validated, decoded)
		case verdict == "invalid" && validated.Error() != decoded.Error():
			t.Errorf("%s: validating gives %v, but decoding %v", document, validated, decoded)
		case verdict != "valid" && string(after) != string(before):
			t.Errorf("%s changed the value from %s to %s", document, before, after)
		case verdict == "valid":
			if diff := testkit.DiffJSON([]byte(document), after); encoded != nil || diff != "" {
				t.Errorf("%T %s is encoded as %s: %v", last, document, after, encoded)
			}
			Check(t, P(&last).Validate())
			insideEncodingJSON(t, last, document)
			data = []byte(document)
			if allocations := testing.AllocsPerRun(20, func() { _ = validate(data) }); allocations > 0 {
				t.Errorf("validating %s allocates %v times", document, allocations)
			}
		}
		return decoded
	}
}

func insideEncodingJSON[T any](t *testing.T, want T, document string) {
	var holder struct{ Items []T }
	wrapped := []byte(`{"Items":[` + document + `]}`)
	Check(t, json.Unmarshal(wrapped, &holder))
	if !strings.Contains(t.Name(), "override") { // users' own types may have unexported fields
		Equal(t, []T{want}, holder.Items)
	}
	text, err := json.Marshal(holder)
	if diff := testkit.DiffJSON(wrapped, text); err != nil || diff != "" {
		t.Errorf("encoding/json turns %s into %s: %v", wrapped, text, err)
	}
}

// Check ends the test on an error.
func Check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Equal compares two values.
func Equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// Decode returns the value of a valid document.
func Decode[T any, P generated[T]](t *testing.T, document string) (value T) {
	t.Helper()
	Check(t, P(&value).UnmarshalJSON([]byte(document)))
	return value
}

// Encode returns the text of a value, or of its error.
func Encode(value json.Marshaler) string {
	text, err := value.MarshalJSON()
	if err != nil {
		return err.Error()
	}
	return string(text)
}
