package sections

import (
	"os/exec"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/conformance/bench/internal/envelope"
	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
	"github.com/amfkit/amfkit/conformance/vectors"
)

// traffic is the recorded envelopes of one size.
type traffic struct {
	size      string
	secret    *amf.Secret
	wires     [][]byte
	originals []envelope.Original
}

func loadTraffic(size vectors.Size) (t *traffic, err error) {
	t = &traffic{size: string(size), wires: vectors.Traffic(size)}
	if t.secret, err = amf.NewSecret(vectors.TrafficSecret); err != nil {
		return nil, err
	}
	t.originals, err = envelope.Originals(t.wires, t.secret)
	return t, err
}

// eachTraffic calls use for each chosen size.
func eachTraffic(s *session.Session, use func(*traffic) error) error {
	for _, size := range []vectors.Size{vectors.Small, vectors.Medium, vectors.Large} {
		if !s.Wants(string(size)) {
			continue
		}
		t, err := loadTraffic(size)
		if err == nil {
			err = use(t)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// job returns the job of calling do on each original.
func (t *traffic) job(do func(*envelope.Original) error) *measure.Job {
	return &measure.Job{Inputs: len(t.wires), Bytes: measure.TotalSize(t.wires), Do: func(i int) error { return do(&t.originals[i]) }}
}

func (t *traffic) signing(sign envelope.SignFunc, key amf.Signer, options ...amf.SignOption) *measure.Job {
	return t.job(func(o *envelope.Original) error {
		_, err := sign(o, key, options...)
		return err
	})
}

func opening(wires [][]byte, keys amf.Keys, options ...amf.OpenOption) *measure.Job {
	return measure.Over(wires, func(wire []byte) error {
		_, err := amf.Open(wire, keys, options...)
		return err
	})
}

func (t *traffic) floor() session.Entry {
	floor := envelope.NewFloor(vectors.TrafficSecret)
	return session.Peer("floor", t.job(func(o *envelope.Original) error { return floor.Verify(o.SignedText, o.Signature()) }))
}

func (t *traffic) inNode(s *session.Session, job string) session.Entry {
	return session.External("Node", func() (*exec.Cmd, error) {
		path, err := s.Pack("envelopes", t.wires)
		if err != nil {
			return nil, err
		}
		return s.Node("envelope.mjs", job, vectors.TrafficSecret, path)
	})
}

func (t *traffic) inSonic(s *session.Session) session.Entry {
	return session.External("sonic", func() (*exec.Cmd, error) {
		path, err := s.Pack("envelopes", t.wires)
		if err != nil {
			return nil, err
		}
		program, err := s.Program("./internal/peers/sonicworker")
		return exec.Command(program, "decode", path), err
	})
}
