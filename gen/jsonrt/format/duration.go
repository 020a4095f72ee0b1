package format

import "strings"

const (
	errDurationStart cause = "it must start with P, as in P1DT12H"
	errDurationPart  cause = "P and T must each be followed by whole numbers with units, as in P1DT12H"
	errDurationUnits cause = "the units must be W alone, or Y, M, D and after T then H, M, S, with none skipped between two"
)

// Duration checks a duration of RFC 3339, appendix A.
func Duration(s string) error {
	s, ok := strings.CutPrefix(s, "P")
	if !ok {
		return errDurationStart
	}
	date, clock, hasClock := strings.Cut(s, "T")
	switch {
	case !hasClock && strings.HasSuffix(date, "W"):
		return durationParts(date, "W")
	case !hasClock:
		return durationParts(date, "YMD")
	case date != "":
		if err := durationParts(date, "YMD"); err != nil {
			return err
		}
	}
	return durationParts(clock, "HMS")
}

// durationParts checks one or more numbers, whose units are a run of those given.
func durationParts(s, units string) error {
	for first := true; first || s != ""; first = false {
		digits := span(s, isDigit)
		if digits == 0 || digits == len(s) || !isLetter(s[digits]) {
			return errDurationPart
		}
		skipped := strings.IndexByte(units, s[digits])
		if skipped < 0 || skipped > 0 && !first {
			return errDurationUnits
		}
		s, units = s[digits+1:], units[skipped+1:]
	}
	return nil
}
