package format

import "time"

const (
	errDateShape  cause = "the date must be written as YYYY-MM-DD"
	errMonth      cause = "the month must be from 01 to 12"
	errDay        cause = "the month has no such day"
	errSeparator  cause = "the date must be followed by T and a time"
	errTimeShape  cause = "the time must be written as hh:mm:ss"
	errTimeRange  cause = "the hour, minute or second is out of range"
	errFraction   cause = "the decimal point must be followed by digits"
	errNoZone     cause = "the time zone is missing, which makes it ambiguous; add Z or an offset such as +01:00"
	errZoneShape  cause = "it must end in Z or an offset such as +01:00"
	errZoneRange  cause = "the offset is out of range"
	errLeapSecond cause = "a leap second can only be at 23:59:60 UTC"
)

const (
	dateLength    = len("2006-01-02")
	clockLength   = len("15:04:05")
	minutesPerDay = 24 * 60
)

// DateTime checks an RFC 3339 date-time.
func DateTime(s string) error {
	if len(s) <= dateLength {
		if err := Date(s); err != nil {
			return err
		}
		return errSeparator
	}
	if err := Date(s[:dateLength]); err != nil {
		return err
	}
	if s[dateLength] != 'T' && s[dateLength] != 't' {
		return errSeparator
	}
	return Time(s[dateLength+1:])
}

// ParseDateTime returns the instant of a string that [DateTime] accepts. Decimals
// past the ninth are dropped. A [time.Time] cannot hold a leap second, so
// 23:59:60 becomes the first second of the next day, as in Unix time.
func ParseDateTime(s string) (time.Time, error) {
	if err := DateTime(s); err != nil {
		return time.Time{}, err
	}
	clock := s[dateLength+1:]
	fraction, zone := cutFraction(clock[clockLength:])
	nanoseconds := 0
	for i := 1; i <= 9; i++ {
		nanoseconds *= 10
		if i < len(fraction) {
			nanoseconds += int(fraction[i] - '0')
		}
	}
	location := time.UTC
	if offset, _ := zoneMinutes(zone); offset != 0 {
		location = time.FixedZone("", offset*60)
	}
	return time.Date(twoDigits(s, 0)*100+twoDigits(s, 2), time.Month(twoDigits(s, 5)), twoDigits(s, 8),
		twoDigits(clock, 0), twoDigits(clock, 3), twoDigits(clock, 6), nanoseconds, location), nil
}

// Date checks an RFC 3339 full-date.
func Date(s string) error {
	if len(s) != dateLength || s[4] != '-' || s[7] != '-' {
		return errDateShape
	}
	century, year, month, day := twoDigits(s, 0), twoDigits(s, 2), twoDigits(s, 5), twoDigits(s, 8)
	switch {
	case century|year|month|day < 0:
		return errDateShape
	case month < 1 || month > 12:
		return errMonth
	case day < 1 || day > 28 && day > daysIn(century*100+year, time.Month(month)):
		return errDay
	}
	return nil
}

func daysIn(year int, month time.Month) int {
	switch month {
	case time.February:
		if year%4 == 0 && (year%100 != 0 || year%400 == 0) {
			return 29
		}
		return 28
	case time.April, time.June, time.September, time.November:
		return 30
	default:
		return 31
	}
}

// Time checks an RFC 3339 full-time, which has a zone.
func Time(s string) error {
	if len(s) < clockLength || s[2] != ':' || s[5] != ':' {
		return errTimeShape
	}
	hour, minute, second := twoDigits(s, 0), twoDigits(s, 3), twoDigits(s, 6)
	fraction, zone := cutFraction(s[clockLength:])
	switch {
	case hour|minute|second < 0:
		return errTimeShape
	case hour > 23 || minute > 59 || second > 60:
		return errTimeRange
	case fraction == ".":
		return errFraction
	}
	offset, err := zoneMinutes(zone)
	if err == nil && second == 60 && (hour*60+minute-offset+1)%minutesPerDay != 0 {
		return errLeapSecond
	}
	return err
}

// cutFraction splits off a leading decimal point and its digits.
func cutFraction(s string) (fraction, rest string) {
	if s == "" || s[0] != '.' {
		return "", s
	}
	end := 1
	for end < len(s) && isDigit(s[end]) {
		end++
	}
	return s[:end], s[end:]
}

// zoneMinutes returns how far a zone is ahead of UTC.
func zoneMinutes(zone string) (int, error) {
	switch {
	case zone == "Z" || zone == "z":
		return 0, nil
	case zone == "":
		return 0, errNoZone
	case len(zone) != len("+01:00") || zone[0] != '+' && zone[0] != '-' || zone[3] != ':':
		return 0, errZoneShape
	}
	switch hours, minutes := twoDigits(zone, 1), twoDigits(zone, 4); {
	case hours|minutes < 0:
		return 0, errZoneShape
	case hours > 23 || minutes > 59:
		return 0, errZoneRange
	case zone[0] == '-':
		return -(hours*60 + minutes), nil
	default:
		return hours*60 + minutes, nil
	}
}

// twoDigits returns the number at s[at:at+2], or -1.
func twoDigits(s string, at int) int {
	tens, ones := s[at]-'0', s[at+1]-'0'
	if tens > 9 || ones > 9 {
		return -1
	}
	return int(tens)*10 + int(ones)
}
