package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/spf13/cobra"

	"github.com/amfkit/amfkit/amf"
	"github.com/amfkit/amfkit/cmd/internal/records"
	"github.com/amfkit/amfkit/gen/jsonrt"
)

// fault is one cause of a refusal, with its place in the document.
type fault struct {
	offset  int
	pointer string
	message string // it begins with the pointer, if there is one
}

func faultsOf(text []byte, err error) []fault {
	if invalid, ok := errors.AsType[*amf.ValidationError](err); ok {
		faults := make([]fault, len(invalid.Violations))
		for i, v := range invalid.Violations {
			faults[i] = fault{v.Offset, v.Pointer, v.String()}
		}
		return faults
	}
	if syntax, ok := errors.AsType[*amf.SyntaxError](err); ok {
		return []fault{{offset: syntax.Offset, message: syntax.Message}}
	}
	if value, ok := errors.AsType[*amf.EncodeError](err); ok {
		return []fault{{offsetOf(text, value.Pointer), value.Pointer, value.Error()}}
	}
	if refusal, ok := errors.AsType[*amf.Error](err); ok {
		err = refusal.Err
	}
	return []fault{{message: err.Error()}}
}

func offsetOf(text []byte, pointer string) int {
	d, err := jsonrt.ParseDepth(text, math.MaxInt32)
	if err != nil {
		return 0
	}
	defer d.Release()
	return d.Find(pointer).Offset()
}

// reportRefusal prints each fault as "file:line:col: /pointer: sentence", or
// all of them in one line of JSON.
func (f *inputFlags) reportRefusal(d document, err error) {
	faults := faultsOf(d.Text, err)
	if !f.json {
		for _, fault := range faults {
			line, column := d.Position(fault.offset)
			d.output.Stderr = fmt.Appendf(d.output.Stderr, "%s:%d:%d: %s\n", d.file, line, column, fault.message)
		}
		return
	}
	reason, ok := errors.AsType[amf.Reason](err)
	if !ok {
		reason = "error"
	}
	out := appendText(append(d.output.Stdout, `{"ok":false`...), "reason", string(reason))
	out = append(d.appendPlace(out), `,"errors":[`...)
	for _, fault := range faults {
		line, column := d.Position(fault.offset)
		out = fmt.Appendf(out, `{"line":%d,"column":%d`, line, column)
		out = append(appendText(appendText(out, "pointer", fault.pointer), "message", fault.message), "},"...)
	}
	out[len(out)-1] = ']'
	d.endJSON(out)
}

// reportAccepted prints a verdict in JSON, which tells of the message if there is one.
func (d document) reportAccepted(m *amf.Message) {
	out := d.beginAccepted()
	if m != nil {
		out = appendText(appendText(out, "id", m.ID()), "sender", m.Sender())
		if m.Sealed() {
			out = append(out, `,"sealed":true`...)
		}
	}
	d.endJSON(out)
}

// beginAccepted returns the output with an open JSON object, for endJSON to take back.
func (d document) beginAccepted() []byte {
	return d.appendPlace(append(d.output.Stdout, `{"ok":true`...))
}

func (d document) endJSON(out []byte) {
	d.output.Stdout = out
	d.println([]byte("}"))
}

func (d document) appendPlace(out []byte) []byte {
	return strconv.AppendInt(append(appendText(out, "file", d.file), `,"line":`...), int64(d.Line), 10)
}

// appendText adds a member to a JSON object that has one already.
func appendText(out []byte, name, text string) []byte {
	out = append(append(append(out, `,"`...), name...), `":`...)
	quoted, ok := jsonrt.AppendQuoted(out, text)
	if !ok { // a path can be any bytes
		quoted, _ = jsonrt.AppendQuoted(out, strings.ToValidUTF8(text, "\ufffd"))
	}
	return quoted
}

// summarize prints a count of verdicts, unless they were printed one by one.
func (f *inputFlags) summarize(cmd *cobra.Command, tally records.Tally, accepted string) error {
	if f.json || tally == (records.Tally{}) {
		return nil
	}
	summary := fmt.Sprintf("%d %s", tally.Accepted, accepted)
	if tally.Refused > 0 {
		summary += fmt.Sprintf(", %d refused", tally.Refused)
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), summary)
	return err
}

// judge runs handle on each document, for a command whose output is a verdict.
func (f *inputFlags) judge(cmd *cobra.Command, paths []string, accepted string, handle handler) error {
	tally, err := f.each(cmd, paths, handle)
	if failure := f.summarize(cmd, tally, accepted); failure != nil {
		return failure
	}
	return err
}

// visible escapes, as JSON would, what a terminal would hide or act on.
func visible(text []byte) string {
	var out strings.Builder
	for _, r := range string(text) {
		if strconv.IsPrint(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}
