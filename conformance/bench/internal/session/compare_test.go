package session

import (
	"errors"
	"math"
	"testing"

	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
)

func TestCompareLeavesOutOnlyOptionalFailures(t *testing.T) {
	s := &Session{Plan: measure.Plan{Rounds: 1}}
	wrong := errors.New("wrong")
	right := measure.Over([][]byte{[]byte("abc")}, func([]byte) error { return nil })
	failing := Peer("failing", measure.Over([][]byte{nil}, func([]byte) error { return wrong }))
	if _, err := s.Compare("test", Ours("ours", right), failing); !errors.Is(err, wrong) {
		t.Errorf("got %v, want the peer's error", err)
	}
	failing.Optional = true
	r, err := s.Compare("test", Ours("ours", right), failing, Peer("peer", right))
	if err != nil || r[0].Bytes != 3 || !math.IsNaN(r[1].Bytes) || r[2].Bytes != 3 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAnswersMustAgree(t *testing.T) {
	answering := func(answers ...string) (contenders []measure.Contender) {
		for _, answer := range answers {
			contenders = append(contenders, &measure.Process{Answer: answer})
		}
		return contenders
	}
	if err := checkAnswers(answering("10", "", "10")); err != nil {
		t.Error(err)
	}
	if checkAnswers(answering("10", "11")) == nil {
		t.Error("different answers pass")
	}
}
