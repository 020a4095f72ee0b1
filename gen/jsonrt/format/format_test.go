package format

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func TestCauses(t *testing.T) {
	for _, c := range []struct {
		check func(string) error
		input string
		want  error
	}{
		{DateTime, "2026-03-01T12:30:45", errNoZone},
		{DateTime, "2026-03-01T12:30:45.120", errNoZone},
		{DateTime, "2026-03-01", errSeparator},
		{DateTime, "2026-03-01 12:30:45Z", errSeparator},
		{DateTime, "xyz", errDateShape},
		{DateTime, "2026-03-01T12:30Z", errTimeShape},
		{DateTime, "2026-03-01T12:30:45.Z", errFraction},
		{DateTime, "2026-03-01T12:30:45+0100", errZoneShape},
		{Date, "1900-02-29", errDay},
		{Date, "2000-02-29", nil},
		{Date, "2026-13-01", errMonth},
		{Time, "24:00:00Z", errTimeRange},
		{Time, "12:00:00+24:00", errZoneRange},
		{Time, "12:59:60Z", errLeapSecond},
		{Time, "00:59:60+01:00", nil},
		{Duration, "1D", errDurationStart},
		{Duration, "P1DT", errDurationPart},
		{Duration, "P1Y1D", errDurationUnits},
		{Email, "a.example.org", errNoAt},
		{Email, "a..b@example.org", errLocalDots},
		{Email, "é@example.org", errLocalCharacter},
		{Email, `"a\"b"@example.org`, nil},
		{Email, `"a\"@example.org`, errLocalCharacter},
		{Email, strings.Repeat("a", 65) + "@example.org", errLocalLength},
		{Email, "a@[::1]", errAddressLiteral},
		{Hostname, "a..b", errLabelEmpty},
		{Hostname, "a-.b", errLabelHyphen},
		{Hostname, "a_b", errHostCharacter},
		{Hostname, strings.Repeat("a", 64), errLabelLength},
		{Hostname, strings.Repeat("a.", 127) + "a", errHostLength},
		{IPv4, "192.0.2.01", errIPv4},
		{IPv6, "fe80::1%lo", errIPv6Zone},
		{IPv6, "192.0.2.1", errIPv6},
		{URI, "example.org/a:b", errNoScheme},
		{URI, "https://example.org:x", errPort},
		{URI, "https://[example]/", errIPHost},
		{URI, "https://[::1]:80/", nil},
		{URI, "https://example.org/a b", errSpace},
		{URI, "https://example.org/#a#b", errCharacter},
		{URIReference, "100%", errPercent},
		{URIReference, ":a", errScheme},
		{IRI, "x:?\uE000", nil},
		{IRI, "x:\uE000", errCharacter},
		{IRI, "x:\xed\xa0\x80", errCharacter},
		{URITemplate, "{a", errOpenBrace},
		{URITemplate, "{a-b}", errVariable},
		{URITemplate, "{a:1*}", errPrefix},
		{JSONPointer, "a", errPointerStart},
		{JSONPointer, "/a~", errTilde},
		{RelativeJSONPointer, "0+/a", errLevels},
		{UUID, "7d0f1c52-9b3e-4a68-8c41-e2a5b6f09d3g", errUUID},
	} {
		if got := c.check(c.input); !errors.Is(got, c.want) {
			t.Errorf("%q gives %v, want %v", c.input, got, c.want)
		}
	}
}

func TestParseDateTime(t *testing.T) {
	for input, want := range map[string]string{
		"2026-03-01t12:30:45.120z":           "2026-03-01T12:30:45.12Z",
		"2026-03-01T12:30:45.9999999999999Z": "2026-03-01T12:30:45.999999999Z",
		"0000-01-01T00:00:00-00:30":          "0000-01-01T00:00:00-00:30",
		"2016-12-31T23:59:60Z":               "2017-01-01T00:00:00Z",
		"2016-12-31T15:59:60.5-08:00":        "2016-12-31T16:00:00.5-08:00",
	} {
		if got, err := ParseDateTime(input); err != nil || got.Format(time.RFC3339Nano) != want {
			t.Errorf("%s gives %v, %v; want %s", input, got, err, want)
		}
	}
}

func FuzzParseDateTime(f *testing.F) {
	f.Add("2026-03-01T12:30:45.120Z")
	f.Add("2024-02-29t23:59:59-08:30")
	f.Fuzz(func(t *testing.T, s string) {
		got, err := ParseDateTime(s)
		if err != nil || s[17:19] == "60" {
			return
		}
		if want, err := time.Parse(time.RFC3339, strings.ToUpper(s)); err != nil || !got.Equal(want) {
			t.Errorf("%q gives %v; package time gives %v, %v", s, got, want, err)
		}
	})
}
