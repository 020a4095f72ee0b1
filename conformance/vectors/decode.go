package vectors

import (
	"bytes"
	"encoding/hex"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/amfkit/amfkit/schema/wtf8"
)

var decodeOptions = json.JoinOptions(
	json.RejectUnknownMembers(true),
	jsontext.AllowInvalidUTF8(true), // lets lone surrogates reach decodeText
	json.WithUnmarshalers(json.JoinUnmarshalers(json.UnmarshalFunc(decodeText), json.UnmarshalFunc(decodeHex))),
)

func decodeText(literal []byte, text *string) (err error) {
	*text, err = wtf8.Unquote(literal)
	return err
}

func decodeHex(literal []byte, data *[]byte) error {
	digits, err := wtf8.Unquote(literal)
	if err != nil {
		return err
	}
	*data, err = hex.DecodeString(digits)
	return err
}

func decodeLines[T any](data []byte) ([]T, error) {
	var cases []T
	for line := range bytes.Lines(data) {
		var c T
		if err := json.Unmarshal(line, &c, decodeOptions); err != nil {
			return nil, fmt.Errorf("line %d: %w", len(cases)+1, err)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func decodeVerify(data []byte) ([]VerifyCase, error) {
	lines, err := decodeLines[struct {
		VerifyCase
		WireHex []byte `json:"wireHex"` // stands in for a wire that is not UTF-8
	}](data)
	cases := make([]VerifyCase, len(lines))
	for i, line := range lines {
		cases[i] = line.VerifyCase
		if line.WireHex != nil {
			cases[i].Wire = string(line.WireHex)
		}
	}
	return cases, err
}
