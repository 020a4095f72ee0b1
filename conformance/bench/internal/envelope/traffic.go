// Package envelope makes the envelopes that are timed, and holds the reference
// implementations that package amf is compared with.
package envelope

// Plain is an envelope of the recorded traffic, as an application that knows
// that traffic would declare it.
type Plain struct {
	AMF       string  `json:"amf"`
	ID        string  `json:"id"`
	Sender    string  `json:"sender"`
	Recipient *string `json:"recipient"`
	SentAt    string  `json:"sentAt"`
	Payload   payload `json:"payload"`
	Signature string  `json:"signature"`
}

type payload struct {
	Type             string     `json:"type"`
	TaskID           string     `json:"taskId,omitzero"`
	Description      string     `json:"description,omitzero"`
	Input            *input     `json:"input,omitzero"`
	Deadline         string     `json:"deadline,omitzero"`
	Status           string     `json:"status,omitzero"`
	Output           *output    `json:"output,omitzero"`
	Topic            string     `json:"topic,omitzero"`
	Data             *eventData `json:"data,omitzero"`
	Load             float64    `json:"load,omitzero"`
	Code             string     `json:"code,omitzero"`
	Message          string     `json:"message,omitzero"`
	RelatedMessageID string     `json:"relatedMessageId,omitzero"`
}

type input struct {
	Files   []file `json:"files"`
	Context string `json:"context"`
}

type output struct {
	Summary    string    `json:"summary,omitzero"`
	Transcript []turn    `json:"transcript,omitzero"`
	Files      []file    `json:"files"`
	Tokens     *tokens   `json:"tokens,omitzero"`
	Embedding  []float64 `json:"embedding,omitzero"`
}

type file struct {
	Path     string  `json:"path"`
	Lines    int     `json:"lines"`
	Coverage float64 `json:"coverage"`
	Changed  bool    `json:"changed"`
}

type turn struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type tokens struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}

type eventData struct {
	TaskID string `json:"taskId"`
}
