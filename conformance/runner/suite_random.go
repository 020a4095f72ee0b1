package runner

import (
	"bytes"
	"crypto/ecdh"
	"crypto/ed25519"
	"fmt"
	"strconv"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/adapter"
	"github.com/amfkit/amfkit/conformance/internal/goamf"
	"github.com/amfkit/amfkit/conformance/internal/quirk"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

const keySize = 32

// randomKind is a family of cases, each made from one random message.
type randomKind struct {
	level Level
	name  string
	build func(*exchange) (testCase, error)
}

var randomKinds = []randomKind{
	{Base, "random-sign", (*exchange).toSign},
	{Base, "random-open", (*exchange).toOpen},
	{Base, "random-changed", (*exchange).changed},
	{Strict, "random-repeated", (*exchange).repeated},
	{Ed25519, "random-sign", (*exchange).toSign},
	{Ed25519, "random-open", (*exchange).toOpen},
	{Ed25519, "random-changed", (*exchange).changed},
	{Seal, "random-sign", (*exchange).toSign},
	{Seal, "random-open", (*exchange).toOpen},
}

// randomCases seeds each case by itself, so that it does not depend on count.
func randomCases(seed uint64, count int) (cases []testCase, _ error) {
	for _, kind := range randomKinds {
		for i := range count {
			name := caseName(kind.level, kind.name, strconv.Itoa(i))
			c, err := kind.newCase(newRandom(seed, name))
			if err != nil {
				return nil, fmt.Errorf("making %s with seed %d: %w", name, seed, err)
			}
			c.name, c.level = name, kind.level
			cases = append(cases, c)
		}
	}
	return cases, nil
}

// exchange is a random message, with its keys, as package amf signs it.
type exchange struct {
	random           random
	sign             *adapter.Sign
	open             adapter.Open // the keys alone
	signedText, wire []byte
}

func (k randomKind) newCase(r random) (_ testCase, err error) {
	x := &exchange{random: r, sign: r.message()}
	if k.level == Ed25519 || k.level == Seal && r.oneIn(2) {
		seed := r.key()
		x.sign.Ed25519Seed = adapter.NewKey(seed)
		x.open.Ed25519Public = adapter.NewKey(ed25519.NewKeyFromSeed(seed).Public().(ed25519.PublicKey))
	} else {
		x.sign.Secret = new(r.word())
		x.open.Secret = x.sign.Secret
	}
	if k.level == Seal {
		private := r.key()
		x.sign.Recipient = new(r.word())
		x.sign.X25519Public, x.open.X25519Private = x25519Public(private), adapter.NewKey(private)
	}
	if x.signedText, err = amf.SignedText(goamf.Draft(x.sign)); err != nil {
		return testCase{}, err
	}
	if x.wire, err = goamf.Sign(x.sign); err != nil {
		return testCase{}, err
	}
	return k.build(x)
}

func x25519Public(private []byte) *adapter.Key {
	key, _ := ecdh.X25519().NewPrivateKey(private) // any 32 bytes are a key
	return adapter.NewKey(key.PublicKey().Bytes())
}

func (x *exchange) toSign() (testCase, error) {
	if x.open.X25519Private != nil {
		return testCase{sign: x.sign, signedText: x.signedText, reader: *x.open.X25519Private}, nil
	}
	return testCase{sign: x.sign, signedText: x.signedText, wire: x.wire}, nil
}

// toOpen respells half of the envelopes, as a proxy might.
func (x *exchange) toOpen() (testCase, error) {
	if x.random.oneIn(2) {
		return x.opening(x.wire, nil), nil
	}
	d, err := jsonrt.Parse(x.wire)
	if err != nil {
		return testCase{}, err
	}
	defer d.Release()
	const harmless = quirk.EscapesHTML | quirk.EscapesNonASCII | quirk.EscapesSlash |
		quirk.WritesPointZero | quirk.PadsExponent | quirk.AddsSpaces
	return x.opening((quirk.Set(x.random.Uint32()) & harmless).Write(d), nil), nil
}

// changed alters one signed member, and leaves the envelope valid.
func (x *exchange) changed() (testCase, error) {
	insertion := pick(x.random, []struct{ after, text string }{
		{`"id":"`, "x"},
		{`"sender":"`, "x"},
		{`"payload":{`, `"added":0,`},
	})
	return x.opening(x.insert(insertion.after, insertion.text), refusalFor(adapter.ReasonSignature)), nil
}

// repeated puts an unsigned twin before a member, where JSON.parse overlooks it.
func (x *exchange) repeated() (testCase, error) {
	twin := pick(x.random, []struct{ after, name string }{
		{`{`, `"payload"`},
		{`{`, `"s\u0065nder"`},
		{`"payload":{`, `"type"`},
	})
	return x.opening(x.insert(twin.after, twin.name+":"+x.random.value(2)+","), refusalFor(adapter.ReasonMalformed)), nil
}

func (x *exchange) insert(after, text string) []byte {
	return bytes.Replace(x.wire, []byte(after), []byte(after+text), 1)
}

func (x *exchange) opening(wire []byte, refusal *refusal) testCase {
	request := x.open
	request.Wire = adapter.NewBytes(wire)
	return testCase{open: &request, refusal: refusal, signedText: x.signedText}
}
