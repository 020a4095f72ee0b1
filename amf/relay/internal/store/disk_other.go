//go:build !(linux || darwin || freebsd)

package store

import "math"

// diskSpace leaves only the configured limits in force.
func diskSpace(string) (total, free int64, _ error) { return math.MaxInt64, math.MaxInt64, nil }
