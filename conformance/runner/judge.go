package runner

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/amfkit/amfkit/conformance/adapter"
)

// run returns nil if the adapter passes the case.
func (c *testCase) run(ctx context.Context, s *session) *Failure {
	request := s.number(c)
	var failure *Failure
	if response, err := s.ask(ctx, request); err != nil {
		failure = failureOf(err)
	} else {
		failure = c.judge(ctx, s, response)
	}
	if failure != nil {
		failure.Request = &adapter.Request{Value: request}
	}
	return failure
}

func (c *testCase) judge(ctx context.Context, s *session, response any) *Failure {
	switch r := response.(type) {
	case *adapter.Failed:
		return &Failure{Message: "the adapter failed: " + shorten(r.Detail)}
	case *adapter.Refused:
		if c.refusal == nil {
			return c.explainRefusal(ctx, s, r)
		}
		return c.judgeReason(s, r)
	case *adapter.Signed:
		if c.refusal == nil {
			return c.judgeSigned(r)
		}
		return newFailure("it signed a message that it must refuse", c.refusal.hint)
	}
	if c.refusal != nil {
		return newFailure("it accepted an envelope that it must refuse", c.refusal.hint)
	}
	return c.judgeOpened(s, response.(*adapter.Opened))
}

func newFailure(message string, hints ...string) *Failure {
	return &Failure{Message: message, Hints: hints}
}

// judgeReason lets any reason pass at the base level, and from an adapter that is not strict.
func (c *testCase) judgeReason(s *session, r *adapter.Refused) *Failure {
	want := c.refusal.reason
	if c.level == Base || !s.has(adapter.FeatureStrict) || want == "" || r.Reason != nil && *r.Reason == want {
		return nil
	}
	return newFailure(fmt.Sprintf("the reason must be %s, but it refused %s", want, describe(r)), hintReason)
}

func describe(r *adapter.Refused) string {
	text := "with no reason"
	if r.Reason != nil {
		text = "with the reason " + string(*r.Reason)
	}
	if r.Detail != nil {
		text += ": " + shorten(*r.Detail)
	}
	return text
}

func (c *testCase) judgeOpened(s *session, r *adapter.Opened) *Failure {
	if r.SignedText == nil {
		if c.level == Seal || s.has(adapter.FeatureStrict) {
			return newFailure("its answer has no signedText, which the features strict and seal require", hintProtocol)
		}
		return nil
	}
	got := r.SignedText.Decode()
	if bytes.Equal(got, c.signedText) {
		return nil
	}
	return textFailure("it opened the envelope, but gives the application another message", c.signedText, c.signedText, got)
}

// explainRefusal is for a valid message. A refusal to open shows no text, so the
// adapter is asked to sign the same message, where the same fault is likely to show.
func (c *testCase) explainRefusal(ctx context.Context, s *session, r *adapter.Refused) *Failure {
	failure := newFailure("it refused a valid message, " + describe(r))
	if c.sign != nil || r.Reason != nil && *r.Reason != adapter.ReasonSignature {
		failure.Hints = []string{hintTooStrict}
		return failure
	}
	wire := c.open.Wire.Decode()
	if signing := c.trySigning(ctx, s, wire); signing != nil {
		failure.Message += "; asked to sign it, " + signing.Message
		failure.Hints, failure.Diff = signing.Hints, signing.Diff
	} else if c.level != Seal && !bytes.Contains(wire, c.signedText[1:len(c.signedText)-1]) {
		failure.Hints = []string{hintRawBytes}
	}
	return failure
}

// trySigning returns what is wrong with the adapter's own signature of wire's message, if that shows.
func (c *testCase) trySigning(ctx context.Context, s *session, wire []byte) *Failure {
	request, err := requestToSign(wire)
	if err != nil || c.open.Secret == nil {
		return nil
	}
	request.Secret = c.open.Secret
	response, _ := s.ask(ctx, s.number(&testCase{sign: request})) // a fault here leaves the refusal unexplained
	signed, ok := response.(*adapter.Signed)
	if !ok {
		return nil
	}
	failure := judgeSigning(request, signed)
	if failure == nil || slices.Contains(failure.Hints, hintEnvelope) {
		return nil
	}
	return failure
}
