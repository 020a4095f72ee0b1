package session

import (
	"errors"
	"fmt"
	"log"
	"os/exec"
	"strings"

	"github.com/amfkit/amfkit/conformance/bench/internal/measure"
)

// Entry is a contender that has yet to start.
type Entry struct {
	Name string
	// Peer is set for all but amfkit, and Optional for a peer that may fail to start.
	Peer, Optional bool
	// Start prepares the contender and checks that it gives the right answers.
	Start func() (measure.Contender, error)
}

// Ours returns the entry for a job of amfkit's.
func Ours(name string, job *measure.Job) Entry {
	return Entry{Name: name, Start: func() (measure.Contender, error) { return job, job.Pass() }}
}

// Peer returns the entry for a job that amfkit is compared with.
func Peer(name string, job *measure.Job) Entry {
	entry := Ours(name, job)
	entry.Peer = true
	return entry
}

// External returns the entry for a peer that runs as a [measure.Process].
func External(name string, command func() (*exec.Cmd, error)) Entry {
	return Entry{Name: name, Peer: true, Start: func() (measure.Contender, error) {
		c, err := command()
		if err != nil {
			return nil, err
		}
		return measure.Start(c)
	}}
}

// Compare measures the entries in turn, and returns their results in the same order.
// The first must be ours. Processes that give an answer must all give the same.
func (s *Session) Compare(subject string, entries ...Entry) (results []measure.Result, err error) {
	log.Println(subject)
	var running []measure.Contender
	defer func() {
		for _, contender := range running {
			err = errors.Join(err, contender.Close())
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", subject, err)
		}
	}()
	var places []int
	for i, entry := range entries {
		results = append(results, measure.Absent())
		if entry.Peer && s.OnlyOurs {
			continue
		}
		switch contender, err := entry.Start(); {
		case err == nil:
			running, places = append(running, contender), append(places, i)
		case entry.Optional:
			reason, _, _ := strings.Cut(err.Error(), "\n")
			log.Printf("  without %s: %.160s", entry.Name, reason)
		default:
			return nil, fmt.Errorf("%s: %w", entry.Name, err)
		}
	}
	if err := checkAnswers(running); err != nil {
		return nil, err
	}
	profiles := s.Profiles
	if _, elsewhere := running[0].(*measure.Process); elsewhere {
		profiles = "" // a worker writes its own
	}
	return results, measure.Profiled(profiles, func() error {
		measured, err := s.Plan.Interleave(running)
		for i, result := range measured {
			results[places[i]] = result
		}
		return err
	})
}

func checkAnswers(contenders []measure.Contender) error {
	var first string
	for _, contender := range contenders {
		process, ok := contender.(*measure.Process)
		if !ok || process.Answer == "" {
			continue
		}
		if first != "" && process.Answer != first {
			return fmt.Errorf("the contenders disagree:\n%s\n%s", first, process.Answer)
		}
		first = process.Answer
	}
	return nil
}
