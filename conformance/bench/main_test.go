package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/bench/internal/sections"
)

func TestOurSideRuns(t *testing.T) {
	names := []string{"open", "sign", "variants", "crypto", "scaling", "verify", "validate", "decode", "encode", "generate"}
	o, err := parseFlags([]string{
		"-only", "ours", "-sections", strings.Join(names, ","), "-sets", "medium,deep-nesting,order", "-data", "testdata",
		"-held-out", "0", "-time", "1ms", "-rounds", "1", "-stream-mb", "1", "-work", t.TempDir(),
	}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	if err := run(o, &printed); err != nil {
		t.Fatal(err)
	}
	for _, name := range append(names, "targets") {
		if !strings.Contains(printed.String(), "## "+name+"\n") {
			t.Errorf("no table for %s in:\n%s", name, &printed)
		}
	}
}

func TestPageHasABlockForEachSection(t *testing.T) {
	page, err := os.ReadFile("../../docs/performance.md")
	if err != nil {
		t.Fatal(err)
	}
	names := []string{summaryBlock, setupBlock}
	for _, section := range sections.All {
		names = append(names, section.Name)
	}
	for _, name := range names {
		if _, err := report.Fill(string(page), name, ""); err != nil {
			t.Error(err)
		}
	}
}

func TestWrongCalls(t *testing.T) {
	for call, want := range map[string]string{
		"-sections open,nope":   `no section "nope"`,
		"-only theirs":          `"ours"`,
		"-rounds 0":             "above 0",
		"-cpuprofile cpu.prof":  "needs -only ours",
		"-write -sections open": "needs a whole run",
		"open":                  "unexpected argument",
	} {
		if _, err := parseFlags(strings.Fields(call), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", call, err, want)
		}
	}
}
