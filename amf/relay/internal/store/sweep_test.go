package store

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// The model is the list of texts that each inbox still has to get.
func TestSweepRemovesAllThatIsAcknowledgedAndNothingElse(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random, s := rand.New(rand.NewPCG(seed, 0)), open(t, t.TempDir())
			boxes, waiting := []Box{ann, bob, cy}, map[Box][]string{}
			for step := range 200 {
				from, to := boxes[random.IntN(3)], boxes[random.IntN(3)]
				text := fmt.Sprint(step, largeText[:[]int{0, 0, 0, 2000, 300_000}[random.IntN(5)]])
				switch random.IntN(6) {
				case 0, 1:
					post(t, s, from, to, text)
					waiting[to] = append(waiting[to], text)
				case 2:
					post(t, s, from, "", text)
					for _, box := range boxes {
						if box != from {
							waiting[box] = append(waiting[box], text)
						}
					}
				case 3, 4:
					count := random.IntN(len(waiting[to]) + 1)
					take(t, s, to, waiting[to][:count]...)
					waiting[to] = waiting[to][count:]
				case 5:
					check(t, s.Sweep(t.Context(), time.Hour))
					expectEqual(t, distinct(waiting), count(t, s, mailStream))
				}
			}
			for _, box := range boxes {
				take(t, s, box, waiting[box]...)
			}
			check(t, s.Sweep(t.Context(), time.Hour))
			expectEqual(t, 0, count(t, s, mailStream)+count(t, s, partStream))
			expectEqual(t, 0, s.Stats().Expired)
		})
	}
}

func TestSweepSparesWhatIsDeliveredButNotAcknowledged(t *testing.T) {
	s := open(t, t.TempDir())
	s.config.MaxDeliveries = 2
	post(t, s, ann, bob, "before", largeText, "after")
	take(t, s, bob, "before")
	held, err := s.Fetch(t.Context(), bob, 1, time.Minute)
	check(t, err)
	take(t, s, bob, "after")
	check(t, s.Sweep(t.Context(), time.Hour))
	s.Release(held)
	take(t, s, bob, largeText)
}

// The purge is then ahead of the inbox, on a subject that the inbox reads.
func TestSweepOfAnAgentsOwnBroadcastSparesItsEarlierMail(t *testing.T) {
	s := open(t, t.TempDir())
	s.config.MaxDeliveries = 2
	post(t, s, ann, bob, "held", "unread")
	held, err := s.Fetch(t.Context(), bob, 1, time.Minute)
	check(t, err)
	post(t, s, bob, "", "broadcast")
	take(t, s, ann, "broadcast")
	take(t, s, cy, "broadcast")
	for range 2 {
		check(t, s.Sweep(t.Context(), time.Hour))
		expectEqual(t, 2, count(t, s, mailStream))
	}
	take(t, s, bob, "unread")
	s.Release(held)
	take(t, s, bob, "held")
}

func TestBroadcastDoesNotWaitForARemovedAgent(t *testing.T) {
	s := open(t, t.TempDir())
	post(t, s, ann, "", "broadcast")
	post(t, s, ann, cy, "direct")
	take(t, s, bob, "broadcast")
	check(t, s.SetMembers(t.Context(), []Box{ann, bob}))
	check(t, s.Sweep(t.Context(), time.Hour))
	take(t, s, cy, "direct")
}

func distinct(waiting map[Box][]string) int {
	all := slices.Concat(waiting[ann], waiting[bob], waiting[cy])
	slices.Sort(all)
	return len(slices.Compact(all))
}

func count(t *testing.T, s *Store, stream string) int {
	t.Helper()
	info, err := s.info(t.Context(), stream, "")
	check(t, err)
	return int(info.State.Msgs)
}
