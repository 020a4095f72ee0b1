package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

const maxProblemsShown = 10

// invalidError words a refusal. The library's own message gives only the first
// fault of the first oneOf branch, which is seldom the payload that was meant.
type invalidError struct{ refusal *jsonschema.ValidationError }

func (e invalidError) Unwrap() []error { return []error{ErrInvalid, e.refusal} }

func (e invalidError) Error() string {
	problems := appendProblems(nil, e.refusal)
	slices.Sort(problems) // the library finds them in map order
	problems = slices.Compact(problems)
	if extra := len(problems) - maxProblemsShown; extra > 0 {
		problems = append(problems[:maxProblemsShown], fmt.Sprintf("and %d more", extra))
	}
	return ErrInvalid.Error() + ": " + strings.Join(problems, "; ")
}

func appendProblems(problems []string, fault *jsonschema.ValidationError) []string {
	if len(fault.Causes) == 0 {
		return append(problems, describe(fault))
	}
	causes := fault.Causes
	if strings.HasSuffix(fault.AbsoluteKeywordLocation, "/$defs/payload/oneOf") {
		if tagged := slices.DeleteFunc(slices.Clone(causes), hasOtherTag); len(tagged) > 0 {
			causes = tagged
		}
	}
	for _, cause := range causes {
		problems = appendProblems(problems, cause)
	}
	return problems
}

func hasOtherTag(fault *jsonschema.ValidationError) bool {
	return strings.HasSuffix(fault.AbsoluteKeywordLocation, "/properties/type/const") ||
		slices.ContainsFunc(fault.Causes, hasOtherTag)
}

func describe(fault *jsonschema.ValidationError) string {
	message := fault.Message
	if location := fault.AbsoluteKeywordLocation; strings.HasSuffix(location, "/$defs/timestamp/format") ||
		strings.HasSuffix(location, "/$defs/timestamp/pattern") {
		message = "expected an RFC 3339 timestamp with a zone (one without is ambiguous), such as 2026-04-14T10:00:00.000Z"
	}
	if fault.InstanceLocation == "" {
		return fmt.Sprintf("%.200s", message)
	}
	return fmt.Sprintf("%.200s: %.200s", fault.InstanceLocation, message)
}
