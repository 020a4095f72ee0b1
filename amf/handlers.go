package amf

import (
	"context"
	"errors"
	"fmt"
)

// TaskFailure is an error that ends a task for good. If a handler of [HandleTask]
// returns or wraps one, the message is done, and the reply is a [Failure] with
// this text. The text of no other error reaches the sender.
type TaskFailure string //nolint:errname // it is named after the status

func (f TaskFailure) Error() string { return string(f) }

// validating is a pointer to a type that amfgen wrote.
type validating[T any] interface {
	*T
	UnmarshalJSON([]byte) error
	Validate() error
}

// HandleTask routes to handler the requests whose input is valid by the schema of
// In, a type that amfgen wrote. If several kinds fit, the first registered wins.
//
// What handler returns is the output of the [TaskResult] that is sent in reply.
// If Out is [*Draft] it is the whole reply, and nil sends none. After an error
// the message may be tried again; see [TaskFailure] and [ErrDeclined] for those
// that are final.
//
// It panics if the receiver has no Signer.
func HandleTask[In, Out any, _ validating[In]](r *Receiver, handler func(ctx context.Context, m *Message, input In) (Out, error)) {
	if r.config.Signer == nil {
		panic("amf: HandleTask needs a receiver with a Signer, to reply with")
	}
	r.router.add(byContent, func(m *Message) (call, error) {
		request, ok := m.Payload().(*TaskRequest)
		if !ok {
			return nil, nil
		}
		input, err := Input[In](request)
		if err != nil {
			return nil, fmt.Errorf("as %T: %w", input, err)
		}
		taskID := request.TaskID
		return func(ctx context.Context) (Payload, error) {
			if _, err := r.replyOptions(m); err != nil {
				return nil, err // before any work is done whose result could not be sent
			}
			output, err := handler(ctx, m, input)
			return taskReply(taskID, output, err)
		}, nil
	})
}

func taskReply(taskID string, output any, err error) (Payload, error) {
	if failure, ok := errors.AsType[TaskFailure](err); ok {
		return NewTaskResult(taskID, Failure, nil, WithError(string(failure))), nil
	}
	if err != nil {
		return nil, err
	}
	if draft, ok := output.(*Draft); ok {
		return draft, nil
	}
	return NewTaskResult(taskID, Success, output), nil
}

// HandleTopic routes to handler the events whose topic fits pattern, as
// [MatchTopic] says, and whose data [Data] reads as a T. A T of [Raw] takes any
// data, and none; a [SignalEvent] is read as [UnwrapSignal] does. If several
// handlers fit, the first registered wins.
func HandleTopic[T any](r *Receiver, pattern string, handler func(ctx context.Context, m *Message, data T) error) {
	compiled := compileTopicPattern(pattern)
	r.router.add(byContent, func(m *Message) (call, error) {
		event, ok := m.Payload().(*Event)
		if !ok || !compiled.match(event.Topic) {
			return nil, nil
		}
		data, err := routedData[T](event)
		if _, raw := any(data).(Raw); err != nil && !raw {
			return nil, fmt.Errorf("as %T: %w", data, err)
		}
		return func(ctx context.Context) (Payload, error) { return nil, handler(ctx, m, data) }, nil
	})
}

// Handle routes to handler the payloads of type P that neither [HandleTask] nor
// [HandleTopic] takes. A reply that is not nil is signed and sent.
func Handle[P TaskRequest | TaskResult | Event | Heartbeat | ErrorPayload](r *Receiver, handler func(ctx context.Context, m *Message, payload *P) (reply Payload, err error)) {
	r.router.add(byType, func(m *Message) (call, error) {
		payload, ok := any(m.Payload()).(*P)
		if !ok {
			return nil, nil
		}
		return func(ctx context.Context) (Payload, error) { return handler(ctx, m, payload) }, nil
	})
}

// HandleRest routes to handler every message that no other handler takes. A reply
// that is not nil is signed and sent.
func HandleRest(r *Receiver, handler func(ctx context.Context, m *Message) (reply Payload, err error)) {
	r.router.add(byDefault, func(m *Message) (call, error) {
		return func(ctx context.Context) (Payload, error) { return handler(ctx, m) }, nil
	})
}
