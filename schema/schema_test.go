package schema_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/amfkit/amfkit/conformance/vectors"
	"github.com/amfkit/amfkit/gen/testkit"
	"github.com/amfkit/amfkit/schema"
)

func verdict(err error) vectors.Verdict {
	switch {
	case err == nil:
		return vectors.OK
	case errors.Is(err, schema.ErrMalformed):
		return vectors.Malformed
	case errors.Is(err, schema.ErrInvalid):
		return vectors.Schema
	}
	return vectors.Verdict(err.Error())
}

func envelope(payload string) string {
	return `{"amf":"0.1","id":"1","sender":"a","recipient":null,"sentAt":"2026-04-14T10:00:00Z","payload":` +
		payload + `,"signature":"` + strings.Repeat("0", 64) + `"}`
}

func withData(data string) string {
	return envelope(`{"type":"event","topic":"t","data":` + data + `}`)
}

func withLoad(load string) string {
	return envelope(`{"type":"heartbeat","status":"alive","load":` + load + `}`)
}

func TestVectors(t *testing.T) {
	check := func(name, wire string, want vectors.Verdict) {
		t.Helper()
		if want == vectors.Signature || want == vectors.Unseal {
			want = vectors.OK // refused only after the schemas have accepted it
		}
		if err := schema.Validate([]byte(wire)); verdict(err) != want {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
	for _, c := range vectors.Sign() {
		check(c.Name, c.Wire, vectors.OK)
	}
	for _, c := range vectors.Verify() {
		check(c.Name, c.Wire, c.Want)
	}
	for _, c := range vectors.Extensions() {
		if c.Name == "sealed/invalid-inner-payload" {
			c.Want = vectors.OK // the fault is inside the box
		}
		check(c.Name, c.Wire, c.Want)
	}
	for _, size := range []vectors.Size{vectors.Small, vectors.Medium, vectors.Large} {
		for i, wire := range vectors.Traffic(size) {
			check(fmt.Sprint(size, " traffic ", i), string(wire), vectors.OK)
		}
	}
}

func TestAwkwardInput(t *testing.T) {
	zeros := strings.Repeat("0", 1<<20)
	nested := func(depth int) string { return withData(strings.Repeat("[", depth-2) + strings.Repeat("]", depth-2)) }
	for name, c := range map[string]struct {
		wire string
		want vectors.Verdict
	}{
		"huge exponent":            {withLoad("1e1000001"), vectors.Malformed},
		"exponent beyond int64":    {withLoad("1e99999999999999999999"), vectors.Malformed},
		"huge integer":             {withLoad("1" + zeros), vectors.Malformed},
		"just beyond a double":     {withData("1.8e308"), vectors.Malformed},
		"largest double":           {withData("1.7976931348623157E+308"), vectors.OK},
		"zero with huge exponent":  {withLoad("-0e999999999"), vectors.OK},
		"tiny":                     {withLoad("1e-99999999999999999999"), vectors.OK},
		"tiny and negative":        {withLoad("-1e-1000001"), vectors.Schema},
		"long one":                 {withLoad("1." + zeros), vectors.OK},
		"long one, scaled down":    {withLoad(fmt.Sprintf("1%se-%d", zeros, len(zeros))), vectors.OK},
		"long two, scaled up":      {withLoad(fmt.Sprintf("0.%s2e%d", zeros, len(zeros)+1)), vectors.Schema},
		"barely above one":         {withLoad("1." + zeros + "1"), vectors.Schema},
		"barely below one":         {withLoad("0." + strings.Repeat("9", 1<<20)), vectors.OK},
		"nesting at the limit":     {nested(1000), vectors.OK},
		"nesting past the limit":   {nested(1001), vectors.Malformed},
		"size past the limit":      {withData("1") + strings.Repeat(" ", 16<<20), vectors.Malformed},
		"trailing white space":     {withData("1") + " \r\n\t", vectors.OK},
		"trailing brace":           {withData("1") + "}", vectors.Malformed},
		"second value":             {withData("1") + " 1", vectors.Malformed},
		"byte-order mark":          {"\uFEFF" + withData("1"), vectors.Malformed},
		"surrogate as raw bytes":   {withData("\"\xed\xa0\xbd\""), vectors.Malformed},
		"distinct surrogate names": {withData(`{"\ud800":1,"\ud801":2,"\ufffd":3}`), vectors.OK},
		"repeated surrogate name":  {withData(`{"\ud800":1,"\uD800":2}`), vectors.Malformed},
		"name that is no string":   {withData(`{1:2}`), vectors.Malformed},
		"metadata":                 {envelope(`{"type":"event","topic":"t","metadata":{"lax":1}}`), vectors.OK},
		"metadata not an object":   {envelope(`{"type":"event","topic":"t","metadata":[]}`), vectors.Schema},
		"leap second":              {strings.Replace(withData("1"), "10:00:00Z", "23:59:60Z", 1), vectors.OK},
		"leap second at noon":      {strings.Replace(withData("1"), "10:00:00Z", "11:59:60Z", 1), vectors.Schema},
		"signed hour":              {strings.Replace(withData("1"), "T10:", "T+1:", 1), vectors.Schema},
	} {
		if err := schema.Validate([]byte(c.wire)); verdict(err) != c.want {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func TestMessagesNamePlaceAndCause(t *testing.T) {
	for wire, want := range map[string]string{
		``:              "malformed JSON: the text holds no value",
		`{"a":1,"a":2}`: `malformed JSON: at byte 10: the member name "a" is repeated`,
		"[\"é\xff\"]":   "malformed JSON: at byte 4: the text is not UTF-8",
		`[]`:            "refused by the schema: expected object, but got array",
		withLoad("1.5"): "refused by the schema: /payload/load: must be <= 1 but found 1.5",
		strings.Replace(withData("1"), "00Z", "00", 1): "refused by the schema: /sentAt: expected an RFC 3339 timestamp " +
			"with a zone (one without is ambiguous), such as 2026-04-14T10:00:00.000Z",
	} {
		if err := schema.Validate([]byte(wire)); err == nil || err.Error() != want {
			t.Errorf("Validate(%q) = %v, want %s", wire, err, want)
		}
	}
}

func TestRefusalWrapsTheLibrarysError(t *testing.T) {
	err := schema.Validate([]byte(`{}`))
	if _, ok := errors.AsType[*jsonschema.ValidationError](err); !ok {
		t.Errorf("got %#v, want a *jsonschema.ValidationError inside", err)
	}
}

func TestUnknownFile(t *testing.T) {
	if err := schema.ValidateAs("keyring", []byte(`{}`)); err == nil || !strings.Contains(err.Error(), "keyring.json") {
		t.Errorf("got %v, want an error that lists the files", err)
	}
}

func TestIDsAreFileNamesUnderBaseURL(t *testing.T) {
	files, err := fs.Glob(schema.FS, "*")
	if err != nil || len(files) == 0 {
		t.Fatalf("found the files %q: %v", files, err)
	}
	for _, file := range files {
		var header struct {
			ID string `json:"$id"`
		}
		if err := json.Unmarshal(read(t, file), &header); err != nil || header.ID != schema.BaseURL+file {
			t.Errorf("%s: $id is %q (%v)", file, header.ID, err)
		}
	}
}

func TestCoreRefersToNoExtension(t *testing.T) {
	core := []string{"envelope.json", "task-request.json", "task-result.json", "event.json", "heartbeat.json", "error.json"}
	reference := regexp.MustCompile(`"\$ref":\s*"([^"#]+)`)
	for _, file := range core {
		for _, match := range reference.FindAllSubmatch(read(t, file), -1) {
			if !slices.Contains(core, string(match[1])) {
				t.Errorf("%s refers to %s", file, match[1])
			}
		}
	}
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	text, err := schema.FS.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestSyntaxCorpus(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testkit.Corpus(t, "json-syntax"), "[yn]_*.json"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("found %d files: %v", len(paths), err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name := filepath.Base(path)
		want := strings.HasPrefix(name, "n_") || strings.HasPrefix(name, "y_object_duplicated_key")
		if err := schema.Validate(data); errors.Is(err, schema.ErrMalformed) != want {
			t.Errorf("%s: got %v, want malformed = %t", name, err, want)
		}
	}
}

func FuzzValidate(f *testing.F) {
	for _, c := range vectors.Verify()[:70] {
		f.Add([]byte(c.Wire))
	}
	f.Add([]byte(withLoad("0.10e-1000001")))
	f.Fuzz(func(t *testing.T, data []byte) {
		err := schema.Validate(data)
		switch verdict(err) {
		case vectors.OK, vectors.Schema:
			if !json.Valid(data) || !utf8.Valid(data) {
				t.Errorf("parsed %q, which is not JSON in UTF-8", data)
			}
		case vectors.Malformed:
		default:
			t.Errorf("the error has no class: %v", err)
		}
		if err != nil && len(err.Error()) > 8<<10 {
			t.Errorf("the message is %d bytes long", len(err.Error()))
		}
	})
}

func ExampleValidateAs() {
	err := schema.ValidateAs("heartbeat.json", []byte(`{"type":"heartbeat","status":"alive","load":1.5}`))
	fmt.Println(err)
	// Output: refused by the schema: /load: must be <= 1 but found 1.5
}
