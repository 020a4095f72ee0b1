package sections

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"errors"

	"golang.org/x/crypto/nacl/box"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/bench/internal/envelope"
	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
	"github.com/amfkit/amfkit/conformance/vectors"
)

// pairing is some work of amfkit's, and the primitives that it cannot do without.
type pairing struct {
	work       string
	ours, bare *measure.Job
}

func cryptography(s *session.Session, out *report.Report) error {
	if !s.Wants(string(vectors.Medium)) {
		return nil
	}
	t, err := loadTraffic(vectors.Medium)
	if err != nil {
		return err
	}
	table := out.NewTable("µs a medium envelope", "work", "amfkit", "allocations", "bare primitives", "cost")
	for _, prepare := range []func(*traffic) ([]pairing, error){ed25519Pairings, sealingPairings} {
		pairings, err := prepare(t)
		if err != nil {
			return err
		}
		for _, p := range pairings {
			r, err := s.Compare(p.work, session.Ours("amfkit", p.ours), session.Peer("bare primitives", p.bare))
			if err != nil {
				return err
			}
			cost := r[0].Nanoseconds / r[1].Nanoseconds
			table.Add(p.work, micros(r[0]), report.Number(r[0].Allocations), micros(r[1]), report.Ratio(cost))
			out.Expect(report.AtMost("cost over bare primitives, "+p.work, cost, 1.2, "x"))
		}
	}
	return nil
}

func ed25519Pairings(t *traffic) ([]pairing, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	key, err := amf.NewPrivateKey(private)
	if err != nil {
		return nil, err
	}
	message := func(i int) []byte {
		digest := sha256.Sum256(t.originals[i].SignedText)
		return append([]byte("AMF-Ed25519-v1\x00"), digest[:]...)
	}
	wires, signatures := make([][]byte, len(t.wires)), make([][]byte, len(t.wires))
	for i := range wires {
		if wires[i], err = amf.SignEnvelope(t.wires[i], key); err != nil {
			return nil, err
		}
		signatures[i] = ed25519.Sign(private, message(i))
	}
	bareSign := func(i int) error {
		signatures[i] = ed25519.Sign(private, message(i))
		return nil
	}
	bareVerify := func(i int) error {
		if !ed25519.Verify(public, message(i), signatures[i]) {
			return envelope.ErrMismatch
		}
		return nil
	}
	return []pairing{
		{"sign with Ed25519", t.signing((*envelope.Original).SignValues, key), &measure.Job{Inputs: len(wires), Do: bareSign}},
		{"open with Ed25519", opening(wires, key.Public()), &measure.Job{Inputs: len(wires), Do: bareVerify}},
	}, nil
}

// sealed is an envelope that amfkit sealed, with the inputs of the bare primitives.
type sealed struct {
	original       *envelope.Original
	outerText, box []byte
	signature      string
}

func sealingPairings(t *traffic) ([]pairing, error) {
	public, private, err := box.GenerateKey(rand.Reader)
	if err != nil {
		return nil, err
	}
	key, err := amf.NewUnsealKey(private[:])
	if err != nil {
		return nil, err
	}
	sealTo := amf.SealTo(key.Public())
	var all []sealed
	var wires [][]byte
	for i := range t.originals {
		if o := &t.originals[i]; !o.IsBroadcast() {
			wire, parts, err := seal(o, t.secret, sealTo)
			if err != nil {
				return nil, err
			}
			wires, all = append(wires, wire), append(all, parts)
		}
	}
	floor := envelope.NewFloor(vectors.TrafficSecret)
	job := func(do func(*sealed) error) *measure.Job {
		return &measure.Job{Inputs: len(all), Do: func(i int) error { return do(&all[i]) }}
	}
	oursSeal := func(s *sealed) error {
		_, err := s.original.SignValues(t.secret, sealTo)
		return err
	}
	bareSeal := func(s *sealed) error {
		_, err := box.SealAnonymous(nil, s.original.SignedText, public, rand.Reader)
		floor.Sign(s.outerText)
		return err
	}
	bareUnseal := func(s *sealed) error {
		if _, ok := box.OpenAnonymous(nil, s.box, public, private); !ok {
			return errors.New("the box does not open")
		}
		return floor.Verify(s.outerText, s.signature)
	}
	return []pairing{
		{"seal and sign", job(oursSeal), job(bareSeal)},
		{"open and unseal", opening(wires, t.secret, amf.UnsealWith(key)), job(bareUnseal)},
	}, nil
}

func seal(o *envelope.Original, secret *amf.Secret, sealTo amf.SignOption) (wire []byte, _ sealed, err error) {
	if wire, err = o.SignValues(secret, sealTo); err != nil {
		return nil, sealed{}, err
	}
	outer, err := amf.Open(wire, secret, amf.KeepSealed())
	if err != nil {
		return nil, sealed{}, err
	}
	payload, err := amf.PayloadAs[struct {
		Data struct {
			Box []byte `json:"box"`
		} `json:"data"`
	}](outer)
	return wire, sealed{o, outer.SignedText(), payload.Data.Box, outer.Signature()}, err
}
