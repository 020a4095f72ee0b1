package govalue_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/amf/internal/govalue"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

type mute struct{}

func (mute) MarshalJSON() ([]byte, error) { return nil, nil }

type appended struct{ text string }

func (a appended) AppendText(dst []byte) ([]byte, error) { return append(dst, a.text...), nil }

const lone = "\xed\xa0\xbd"

type byPointer string

func (*byPointer) MarshalText() ([]byte, error) { return []byte("text"), nil }

type quotedTwice struct {
	Text string `json:"text,string"`
}

func TestNoValueIsChangedInSilence(t *testing.T) {
	for name, c := range map[string]struct {
		value   any
		pointer string
	}{
		"only unexported fields":     {map[string]any{"cause": errors.New("disk full")}, "/cause"},
		"MarshalJSON gives no text":  {[]mute{{}}, "/0"},
		"AppendText gives bad UTF-8": {[]appended{{"\xff"}}, "/0"},
		"quoted twice, bad UTF-8":    {quotedTwice{"\xff"}, "/text"},
		"quoted twice, a surrogate":  {quotedTwice{lone}, "/text"},
		"a method out of reach":      {[]any{byPointer("\xff")}, "/0"},
	} {
		if text, err := govalue.Encode(c.value); err == nil || err.Pointer != c.pointer {
			t.Errorf("%s: got %s, %v; want an error at %s", name, text, err, c.pointer)
		}
	}
}

func TestALoneSurrogateSurvivesInAKeyThatGivesItsOwnText(t *testing.T) {
	if text, err := govalue.Encode(map[appended]int{{lone}: 1, {"a"}: 2}); err != nil || text != `{"a":2,"\ud83d":1}` {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestAGoArrayTakesOnlyItsOwnLength(t *testing.T) {
	for text, fits := range map[jsonrt.Raw]bool{`{"At":[1,2]}`: true, `{"At":[1]}`: false, `{"At":[1,2,3]}`: false} {
		var place struct{ At [2]int }
		if err := govalue.Decode(text, &place); (err == nil) != fits || err != nil && !strings.HasPrefix(err.Error(), "/At") {
			t.Errorf("%s: got %v, %v", text, place, err)
		}
	}
}
