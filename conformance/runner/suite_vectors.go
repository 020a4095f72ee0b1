package runner

import (
	"strings"

	"github.com/amfkit/amfkit/conformance/adapter"
	"github.com/amfkit/amfkit/conformance/vectors"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

func signCases() (cases []testCase) {
	for _, v := range vectors.Sign() {
		cases = append(cases, testCase{
			name: caseName(Base, "sign", v.Name), level: Base,
			sign: &adapter.Sign{
				ID: v.ID, Sender: v.Sender, Recipient: v.Recipient, SentAt: v.SentAt,
				Payload: adapter.NewBytes(v.Payload), Secret: &v.Secret,
			},
			signedText: []byte(v.Canonical), wire: []byte(v.Wire),
		})
	}
	return cases
}

// verifyCases puts a vector in the base level if TypeScript agrees on whether to
// accept it. The strict level has every refusal, and asks for its reason.
func verifyCases() (cases []testCase) {
	for _, v := range vectors.Verify() {
		add := func(level Level) {
			request := &adapter.Open{Wire: adapter.NewBytes(v.Wire), Secret: &v.Secret}
			cases = append(cases, openCase(level, v.Name, request, v.Want, v.Canonical))
		}
		if (v.Want == vectors.OK) == (v.Reference == "valid") {
			add(Base)
			if last := &cases[len(cases)-1]; last.refusal != nil {
				last.refusal.hint = hintUnverified // nothing else is asked at this level
			}
		}
		if v.Want != vectors.OK {
			add(Strict)
		}
	}
	return cases
}

func openCase(level Level, name string, request *adapter.Open, want vectors.Verdict, signedText string) testCase {
	c := testCase{name: caseName(level, "open", name), level: level, open: request, signedText: []byte(signedText)}
	if want != vectors.OK {
		c.refusal = refusalFor(adapter.Reason(want))
	}
	return c
}

func extensionCases() (cases []testCase, _ error) {
	for _, v := range vectors.Extensions() {
		request := &adapter.Open{
			Wire:          adapter.NewBytes(v.Wire),
			Ed25519Public: adapter.NewKey(v.Ed25519Public), X25519Private: adapter.NewKey(v.X25519Private),
		}
		if v.Ed25519Public == nil {
			request.Secret = &v.Secret
		}
		level := Ed25519
		if v.X25519Private != nil {
			level = Seal
		}
		_, name, _ := strings.Cut(v.Name, "/")
		c := openCase(level, name, request, v.Want, v.Canonical)
		if level == Seal && v.Want == vectors.Schema {
			c.refusal.strict = true
		}
		cases = append(cases, c)

		if v.Ed25519Seed != nil {
			sign, err := requestToSign([]byte(v.Wire))
			if err != nil {
				return nil, err
			}
			sign.Ed25519Seed = adapter.NewKey(v.Ed25519Seed)
			cases = append(cases, testCase{
				name: caseName(level, "sign", name), level: level,
				sign: sign, signedText: c.signedText, wire: []byte(v.Wire),
			})
		}
	}
	return cases, nil
}

// requestToSign asks for the message of a valid envelope. It sets no key.
func requestToSign(envelope []byte) (*adapter.Sign, error) {
	d, err := jsonrt.Parse(envelope)
	if err != nil {
		return nil, err
	}
	defer d.Release()
	request := &adapter.Sign{
		ID: d.String(d.Find("/id")), Sender: d.String(d.Find("/sender")), SentAt: d.String(d.Find("/sentAt")),
		Payload: adapter.NewBytes(d.Source(d.Find("/payload"))),
	}
	if recipient := d.Find("/recipient"); recipient.Is(jsonrt.KindString) {
		request.Recipient = d.NewString(recipient)
	}
	return request, nil
}

// unsignableCases are the rules on signing, of which no vectors are recorded.
func unsignableCases() (cases []testCase) {
	add := func(level Level, name, hint string, spoil func(*adapter.Sign)) {
		request := &adapter.Sign{
			ID: "m-1", Sender: "planner", Recipient: new("coder"), SentAt: "2026-04-14T10:00:00.000Z",
			Payload: adapter.NewBytes(`{"type":"event","topic":"t"}`), Secret: new(vectors.TrafficSecret),
		}
		spoil(request)
		cases = append(cases, testCase{name: caseName(level, "sign", name), level: level, sign: request, refusal: &refusal{hint: hint}})
	}
	payload := func(text string) func(*adapter.Sign) {
		return func(r *adapter.Sign) { r.Payload = adapter.NewBytes(text) }
	}
	add(Strict, "integer-beyond-a-double", hintBigInteger, payload(`{"type":"event","topic":"t","data":[9007199254740993]}`))
	add(Strict, "number-beyond-a-double", hintUnchecked, payload(`{"type":"event","topic":"t","data":1e999}`))
	add(Strict, "unknown-type", hintUnchecked, payload(`{"type":"greeting"}`))
	add(Strict, "load-above-1", hintUnchecked, payload(`{"type":"heartbeat","status":"alive","load":1.5}`))
	add(Strict, "sentAt-without-zone", hintUnchecked, func(r *adapter.Sign) { r.SentAt = "2026-04-14T10:00:00" })
	add(Strict, "empty-recipient", hintUnchecked, func(r *adapter.Sign) { r.Recipient = new("") })
	add(Strict, "empty-secret", hintEmptySecret, func(r *adapter.Sign) { r.Secret = new("") })
	add(Seal, "broadcast", hintSealedBroadcast, func(r *adapter.Sign) {
		r.Recipient, r.X25519Public = nil, x25519Public(make([]byte, keySize))
	})
	return cases
}
