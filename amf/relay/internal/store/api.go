package store

import (
	"context"
	"errors"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// These calls go to JetStream's API directly, since package jetstream can neither
// look a message up by time, nor tell how many a purge removed.

const (
	codeDuplicateInFlight jetstream.ErrorCode = 10158
	codeRollupRefused     jetstream.ErrorCode = 10111
)

func hasCode(err error, code jetstream.ErrorCode) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && refusal.ErrorCode == code
}

// answer has the members of all the answers that are used.
type answer struct {
	Error     *jetstream.APIError `json:"error"`
	Sequence  uint64              `json:"seq"`
	Duplicate bool                `json:"duplicate"`
	Purged    uint64              `json:"purged"`
	Message   stored              `json:"message"`
}

type stored struct {
	Subject  string    `json:"subject"`
	Sequence uint64    `json:"seq"`
	Data     []byte    `json:"data"`
	Time     time.Time `json:"time"`
}

// request also serves to publish, and then returns once the message is durable.
func (s *Store) request(ctx context.Context, message *nats.Msg) (a answer, _ error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	reply, err := s.conn.RequestMsgWithContext(ctx, message)
	if err != nil {
		return a, err
	}
	if err := json.Unmarshal(reply.Data, &a); err != nil {
		return a, err
	}
	if a.Error != nil {
		return a, a.Error
	}
	return a, nil
}

func (s *Store) publish(ctx context.Context, subject string, data []byte) error {
	_, err := s.request(ctx, &nats.Msg{Subject: subject, Data: data})
	return err
}

func (s *Store) call(ctx context.Context, endpoint string, body any) (answer, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return answer{}, err
	}
	return s.request(ctx, &nats.Msg{Subject: jetstream.DefaultAPIPrefix + endpoint, Data: data})
}

// query asks for the message at From, for the first that matches Next at or after
// From or Since, or for the last that matches Last.
type query struct {
	From  uint64    `json:"seq,omitzero"`
	Since time.Time `json:"start_time,omitzero"`
	Next  string    `json:"next_by_subj,omitzero"`
	Last  string    `json:"last_by_subj,omitzero"`
}

// get asks the leader, so it sees every write that was confirmed.
func (s *Store) get(ctx context.Context, stream string, q query) (stored, error) {
	a, err := s.call(ctx, "STREAM.MSG.GET."+stream, q)
	if hasCode(err, jetstream.JSErrCodeMessageNotFound) {
		err = ErrNotFound
	}
	return a.Message, err
}

// purge removes the messages of a subject below a sequence. An empty subject and
// the sequence 0 each mean all.
func (s *Store) purge(ctx context.Context, stream, subject string, below uint64) (removed uint64, _ error) {
	a, err := s.call(ctx, "STREAM.PURGE."+stream, struct {
		Subject string `json:"filter,omitzero"`
		Below   uint64 `json:"seq,omitzero"`
	}{subject, below})
	return a.Purged, err
}

// info counts the messages of each subject that matches filter, if one is given.
func (s *Store) info(ctx context.Context, name, filter string) (*jetstream.StreamInfo, error) {
	stream, err := s.js.Stream(ctx, name)
	if err != nil {
		return nil, err
	}
	if filter == "" {
		return stream.CachedInfo(), nil
	}
	return stream.Info(ctx, jetstream.WithSubjectFilter(filter))
}

func withID(id string) nats.Header { return nats.Header{jetstream.MsgIDHeader: {id}} }
