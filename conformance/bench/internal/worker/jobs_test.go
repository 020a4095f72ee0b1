package worker

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

// forgetful takes any document, and keeps nothing of it.
type forgetful struct{}

func (*forgetful) UnmarshalJSON([]byte) error  { return nil }
func (forgetful) MarshalJSON() ([]byte, error) { return []byte("{}"), nil }

// refusing decodes, but is never valid.
type refusing struct{}

func (refusing) Validate() error { return errors.New("not valid") }

func TestWrongContendersAreNoticed(t *testing.T) {
	in := Input{Documents: [][]byte{[]byte(`{"A":1}`)}}
	for name, c := range map[string]struct {
		setup Setup
		want  string
	}{
		"decoder that loses data": {Decode[forgetful], "document 1 changed"},
		"encoder that loses data": {Encode[forgetful], "document 1 changed"},
		"library that skips":      {DecodePlain[struct{ A int }](func([]byte, any) error { return nil }), "otherwise"},
		"unfit plain type":        {DecodePlain[struct{ A string }](json.Unmarshal), "does not fit"},
		"peer that refuses":       {DecodeGenerated[refusing], "not valid"},
	} {
		job, err := c.setup(in)
		if err == nil {
			err = job.Pass()
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestValidateAnswersWithItsVerdicts(t *testing.T) {
	isNumber := func(text []byte) error { return json.Unmarshal(text, new(float64)) }
	job, err := Validate(isNumber)(Input{Probes: [][]byte{[]byte("1"), []byte("[]")}})
	if err != nil || job.Answer != "10" {
		t.Errorf("got %+v, %v", job, err)
	}
}
