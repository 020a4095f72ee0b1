package amf

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

// call is a handler with its arguments. It returns the reply, if there is one.
type call func(context.Context) (Payload, error)

// route returns a call if it takes m, or else an error if m came close.
type route func(m *Message) (call, error)

// precedence orders routes from the most particular to the most general.
type precedence int

const (
	byContent precedence = iota
	byType
	byDefault
	precedences
)

type router struct {
	mu     sync.Mutex
	routes [precedences][]route
}

func (r *router) add(p precedence, added route) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.routes[p] = append(r.routes[p], added)
}

func (r *router) find(m *Message) (call, error) {
	r.mu.Lock()
	all := r.routes
	r.mu.Unlock()

	var misses []error
	for _, routes := range all {
		for _, try := range routes {
			found, miss := try(m)
			if found != nil {
				return found, nil
			}
			if miss != nil {
				misses = append(misses, miss)
			}
		}
	}
	if m.sealed { // the details would quote the plaintext
		return nil, errors.New("amf: no handler takes the sealed payload")
	}
	return nil, errors.Join(fmt.Errorf("amf: no handler takes this %s", describePayload(m.Payload())), errors.Join(misses...))
}

func describePayload(payload Payload) string {
	if event, ok := payload.(*Event); ok {
		return "event on the topic " + quote(event.Topic)
	}
	return payload.(interface{ Type() string }).Type()
}
