package amf

import "strings"

// MatchTopic tells whether topic fits a SIGNAL pattern. Both are split at each
// dot: "*" is exactly one segment, "**" is zero or more in any position, and any
// other segment matches only itself.
func MatchTopic(pattern, topic string) bool { return compileTopicPattern(pattern).match(topic) }

type topicPattern []string

func compileTopicPattern(pattern string) topicPattern { return strings.Split(pattern, ".") }

// match follows all readings of the pattern at once, so that no topic, which the
// sender chooses, can make it backtrack.
func (p topicPattern) match(topic string) bool {
	// reached[i] tells whether p[:i] fits the segments so far.
	reached := make([]bool, len(p)+1)
	reached[0] = true
	for i := 0; i < len(p) && p[i] == "**"; i++ {
		reached[i+1] = true
	}
	for segment := range strings.SplitSeq(topic, ".") {
		before := reached[0] // reached[i] without this segment
		reached[0] = false
		for i, want := range p {
			fits := before && (want == "*" || want == segment)
			if want == "**" {
				fits = reached[i] || reached[i+1]
			}
			before, reached[i+1] = reached[i+1], fits
		}
	}
	return reached[len(p)]
}
