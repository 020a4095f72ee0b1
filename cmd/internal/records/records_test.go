package records_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/amfkit/amfkit/cmd/internal/records"
	"github.com/amfkit/amfkit/gen/testkit"
)

const maxSize = 4096

// split gives each record as "line:column text".
func split(t testing.TB, r io.Reader, maxSize int) []string {
	t.Helper()
	var out strings.Builder
	tally, err := records.Job{Workers: 3, MaxSize: maxSize, Stdout: &out, Handle: func(r records.Record, o *records.Output) bool {
		if len(r.Text) > maxSize {
			r.Text = []byte("too long")
		}
		o.Stdout = fmt.Appendf(o.Stdout, "%d:%d %s\x00\x01", r.Line, r.Column, r.Text)
		return true
	}}.Run(r)
	if err != nil {
		t.Fatal(err)
	}
	found := strings.Split(out.String(), "\x00\x01")
	return found[:tally.Accepted]
}

func TestBoundaries(t *testing.T) {
	long := strings.Repeat("x", 3*maxSize)
	for name, c := range map[string]struct {
		input string
		want  []string
	}{
		"nothing":            {" \n\r\n", []string{}},
		"lines":              {"{}\n{\"a\":1}\r\n\n  {}", []string{"1:1 {}", `2:1 {"a":1}`, "4:3 {}"}},
		"on one line":        {"{\"é\":1}{} [1]\n{}\n", []string{`1:1 {"é":1}`, "1:8 {}", "1:11 [1]", "2:1 {}"}},
		"indented":           {"{\n \"a\": {\n }\n}{\n}\n", []string{"1:1 {\n \"a\": {\n }\n}", "4:2 {\n}"}},
		"indented by zero":   {"{\n\"a\": [\n{},\n{}\n]\n}\n{}", []string{"1:1 {\n\"a\": [\n{},\n{}\n]\n}", "7:1 {}"}},
		"comma first":        {"{\"a\":{}\n,\"b\":1}\n{}", []string{"1:1 {\"a\":{}\n,\"b\":1}", "3:1 {}"}},
		"braces in a string": {"{\"a\":\"}{\\\"\"}\n{}", []string{`1:1 {"a":"}{\""}`, "2:1 {}"}},
		"joined files":       {"{}\n\ufeff{}\ufeff{}", []string{"1:1 {}", "2:1 {}", "2:3 {}"}},
		"scalars":            {"1\n\"{\"\nnull", []string{"1:1 1", `2:1 "{"`, "3:1 null"}},
		"trailing text":      {"{}x {}\n{},\n{}", []string{"1:1 {}x {}", "2:1 {},", "3:1 {}"}},
		"cut in a string":    {"{\"a\":\"b\n{}\n", []string{`1:1 {"a":"b`, "2:1 {}"}},
		"cut after a colon":  {"{\"a\":\n{}\n{}\n", []string{`1:1 {"a":`, "2:1 {}", "3:1 {}"}},
		"cut before the end": {"{\"a\":[\n{}\n", []string{`1:1 {"a":[`, "2:1 {}"}},
		"cut, then rubbish":  {"{\"a\":1\nrubbish\n{}", []string{`1:1 {"a":1`, "2:1 rubbish", "3:1 {}"}},
		"cut many times":     {"{\"a\":\n{\"b\":\n{\n{}\n", []string{`1:1 {"a":`, `2:1 {"b":`, "3:1 {", "4:1 {}"}},
		"comma missing":      {"{\n \"a\": 1\n \"b\": 2\n}\n{}", []string{"1:1 {\n \"a\": 1\n \"b\": 2\n}", "5:1 {}"}},
		"brace missing":      {"{\n \"a\": {\n}\n{\n}", []string{"1:1 {\n \"a\": {\n}", "4:1 {\n}"}},
		"brace too many":     {"{\n \"a\": 1\n },\n \"b\": 2\n}\n{}", []string{"1:1 {\n \"a\": 1\n },\n \"b\": 2\n}", "6:1 {}"}},
		"too long":           {"{\"a\":\"" + long + "\"}\n{}\n", []string{"1:1 too long", "2:1 {}"}},
		"endless rubbish":    {long, []string{"1:1 too long"}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, r := range []io.Reader{strings.NewReader(c.input), iotest.OneByteReader(strings.NewReader(c.input))} {
				if diff := cmp.Diff(c.want, split(t, r, maxSize)); diff != "" {
					t.Errorf("read by %T (-want +got):\n%s", r, diff)
				}
			}
		})
	}
}

func TestValidDocumentsAreNeverCut(t *testing.T) {
	var (
		input  bytes.Buffer
		want   []string
		line   = 1
		random = testkit.NewRandomJSON(1)
	)
	for range 20_000 {
		document := bytes.TrimSpace(random.Document())
		want = append(want, fmt.Sprintf("%d:1 %s", line, document))
		line += bytes.Count(document, []byte("\n")) + 1
		input.Write(append(document, '\n'))
	}
	if diff := cmp.Diff(want, split(t, &input, 1<<20)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestARecordIsHandledBeforeTheNextArrives(t *testing.T) {
	input, feed := io.Pipe()
	handled := make(chan struct{})
	go func() {
		for range 3 {
			fmt.Fprintln(feed, "{}")
			<-handled
		}
		feed.Close()
	}()
	tally, err := records.Job{Workers: 2, MaxSize: maxSize, Handle: func(records.Record, *records.Output) bool {
		handled <- struct{}{}
		return false
	}}.Run(input)
	if want := (records.Tally{Refused: 3}); tally != want || err != nil {
		t.Errorf("got %v, %v; want %v", tally, err, want)
	}
}

func TestFailuresToReadAndWriteAreReported(t *testing.T) {
	failure := errors.New("disk trouble")
	_, full := io.Pipe()
	full.Close()
	job := records.Job{Workers: 2, MaxSize: maxSize, Stdout: io.Discard, Handle: func(r records.Record, o *records.Output) bool {
		o.Stdout = append(o.Stdout, r.Text...)
		return true
	}}
	if tally, err := job.Run(io.MultiReader(strings.NewReader("{}\n{"), iotest.ErrReader(failure))); !errors.Is(err, failure) || tally.Accepted != 1 {
		t.Errorf("reading: got %v, %v", tally, err)
	}
	job.Stdout = full
	if _, err := job.Run(strings.NewReader("{}")); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("writing: got %v", err)
	}
}

// FuzzSplit checks that nothing is lost, however the input arrives.
func FuzzSplit(f *testing.F) {
	for _, seed := range []string{"{}\n{\"a\":\n{}\n", "{\n \"a\": \"}\"\n}{}x\n", "[1,\n2]\n3"} {
		f.Add(seed)
	}
	ink := strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "", "\ufeff", "")
	f.Fuzz(func(t *testing.T, input string) {
		if strings.ContainsAny(input, "\x00\x01") || strings.ToValidUTF8(input, "") != input {
			t.Skip()
		}
		for _, r := range []io.Reader{strings.NewReader(input), iotest.OneByteReader(strings.NewReader(input))} {
			var joined strings.Builder
			for _, record := range split(t, r, len(input)) {
				_, text, _ := strings.Cut(record, " ")
				joined.WriteString(text)
			}
			if diff := cmp.Diff(ink.Replace(input), ink.Replace(joined.String())); diff != "" {
				t.Errorf("read by %T (-want +got):\n%s", r, diff)
			}
		}
	})
}
