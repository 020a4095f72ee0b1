package relay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/amfkit/amfkit/amf/relay/internal/protocol"
)

type line struct {
	number int
	text   []byte
}

func trimSpace(text []byte) []byte { return bytes.Trim(text, " \t\r\n") }

// splitEnvelopes tells JSON Lines from one envelope that spans lines. It goes by
// the content, since fetch and curl label any body as they please.
func splitEnvelopes(body []byte) ([]line, error) {
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	if whole := trimSpace(body); !isBatch(whole) {
		return []line{{1, whole}}, nil
	}
	var lines []line
	number := 0
	for text := range bytes.Lines(body) {
		number++
		if text = trimSpace(text); len(text) == 0 {
			continue
		}
		if lines = append(lines, line{number, text}); len(lines) > protocol.MaxBatchEnvelopes {
			detail := fmt.Sprintf("a batch holds at most %d envelopes", protocol.MaxBatchEnvelopes)
			return nil, refuse(http.StatusRequestEntityTooLarge, "too-large", detail)
		}
	}
	return lines, nil
}

// isBatch takes a faulty body for a batch if a line is an object by itself. One
// that is indented may be a value inside an envelope, and does not count.
func isBatch(body []byte) bool {
	if bytes.IndexByte(body, '\n') < 0 || json.Valid(body) {
		return false
	}
	for text := range bytes.Lines(body) {
		if bytes.HasPrefix(text, []byte(`{`)) && json.Valid(text) {
			return true
		}
	}
	return false
}
