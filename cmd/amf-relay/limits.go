package main

import (
	"errors"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
)

// limit is a flag that must be above zero. Zero would silently mean the default,
// where a user is likely to mean "none".
type limit[T ~int | ~int64 | ~float64] struct {
	value  *T
	kind   string
	parse  func(string) (T, error)
	format func(T) string
}

func (l limit[T]) Type() string   { return l.kind }
func (l limit[T]) String() string { return l.format(*l.value) }

func (l limit[T]) Set(text string) (err error) {
	if *l.value, err = l.parse(text); err == nil && *l.value <= 0 {
		return errors.New("it must be above 0")
	}
	return err
}

func duration(value *time.Duration, initial time.Duration) limit[time.Duration] {
	*value = initial
	return limit[time.Duration]{value, "DURATION", time.ParseDuration, time.Duration.String}
}

func count(value *int, initial int) limit[int] {
	*value = initial
	return limit[int]{value, "COUNT", strconv.Atoi, strconv.Itoa}
}

func rate(value *float64, initial float64) limit[float64] {
	*value = initial
	return limit[float64]{value, "NUMBER", func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }, humanize.Ftoa}
}

func size(value *int64, initial int64) limit[int64] {
	*value = initial
	parse := func(text string) (int64, error) {
		bytes, err := humanize.ParseBytes(text)
		return int64(min(bytes, 1<<62)), err
	}
	return limit[int64]{value, "SIZE", parse, func(bytes int64) string { return humanize.IBytes(uint64(bytes)) }}
}
