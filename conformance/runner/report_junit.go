package runner

import (
	"encoding/xml"
	"io"
	"strconv"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	Time    string     `xml:"time,attr,omitempty"`
	Failure *junitNote `xml:"failure"`
	Error   *junitNote `xml:"error"`
	Skipped *junitNote `xml:"skipped"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (f *Failure) junit() *junitNote { return &junitNote{printable(f.Message), f.String()} }

// WriteJUnit writes the report as JUnit XML, with a suite for each level that
// ran. A known failure is skipped, and a run that stopped has an error.
func (r *Report) WriteJUnit(w io.Writer) error {
	document := struct {
		XMLName xml.Name     `xml:"testsuites"`
		Name    string       `xml:"name,attr"`
		Suites  []junitSuite `xml:"testsuite"`
	}{Name: printable(shorten(r.Adapter))}
	for _, level := range Levels() {
		if suite := r.junitSuite(level); suite.Tests > 0 {
			document.Suites = append(document.Suites, suite)
		}
	}
	if r.Stopped != nil {
		stopped := junitCase{Name: "run", Class: "amf.run", Error: r.Stopped.junit()}
		document.Suites = append(document.Suites, junitSuite{Name: "run", Tests: 1, Errors: 1, Cases: []junitCase{stopped}})
	}
	text, err := xml.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}

func (r *Report) junitSuite(level Level) junitSuite {
	counts := r.tally(level)
	suite := junitSuite{Name: string(level), Failures: counts[Failed] + counts[UnexpectedPass], Skipped: counts[KnownFailure]}
	for _, result := range r.Results {
		if result.Level != level {
			continue
		}
		c := junitCase{Name: result.Name, Class: "amf." + string(level), Time: strconv.FormatFloat(result.Seconds, 'f', 6, 64)}
		switch result.Status {
		case Failed:
			c.Failure = result.Failure.junit()
		case UnexpectedPass:
			c.Failure = &junitNote{Message: unexpectedPass}
		case KnownFailure:
			c.Skipped = result.Failure.junit()
		}
		suite.Cases = append(suite.Cases, c)
	}
	suite.Tests = len(suite.Cases)
	return suite
}
