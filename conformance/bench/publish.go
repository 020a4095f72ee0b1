package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/amfkit/amfkit/conformance/bench/internal/report"
	"github.com/amfkit/amfkit/conformance/bench/internal/session"
)

// The blocks of the page that belong to no section.
const (
	summaryBlock = "summary"
	setupBlock   = "setup"
)

// publish rewrites the marked blocks of docs/performance.md, and its chart.
func publish(s *session.Session, blocks map[string]string, targets []report.Target) error {
	setup, err := describeSetup(s)
	if err != nil {
		return err
	}
	blocks[setupBlock] = setup
	docs := filepath.Join(s.Checkout(), "docs")
	path := filepath.Join(docs, "performance.md")
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	page := string(content)
	for name, block := range blocks {
		if page, err = report.Fill(page, name, block); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return errors.Join(
		session.WriteFile(path, []byte(page)),
		session.WriteFile(filepath.Join(docs, "performance.svg"), []byte(report.Chart(targets))),
	)
}

func describeSetup(s *session.Session) (string, error) {
	modules, err := session.Run(s.Source, "go", "list", "-m", "-f", "{{.Path}} {{.Version}},",
		"github.com/atombender/go-jsonschema", "github.com/ogen-go/ogen", "github.com/bytedance/sonic",
		"github.com/goccy/go-json", "github.com/santhosh-tekuri/jsonschema/v5", "golang.org/x/crypto")
	if err != nil {
		return "", err
	}
	node, err := session.Run(filepath.Join(s.Work, "node"), "node", "--print",
		"`Node ${process.versions.node}, ajv ${require('ajv/package.json').version}`")
	if err != nil {
		return "", err
	}
	modules = strings.NewReplacer("github.com/", "", "\n", " ").Replace(modules)
	var setup strings.Builder
	fmt.Fprintf(&setup, "- Run: %s, with %d rounds of %v for each contender.\n",
		time.Now().Format(time.DateOnly), s.Plan.Rounds, s.Plan.Each/time.Duration(s.Plan.Rounds))
	fmt.Fprintf(&setup, "- Machine: %s, %d cores, %s/%s.%s\n", processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, load())
	fmt.Fprintf(&setup, "- Versions: %s, %s%s.\n", runtime.Version(), modules, strings.TrimSpace(node))
	return setup.String(), nil
}

// load tells the reader whether the machine had other work: the benchmark keeps about one core busy.
func load() string {
	averages, _ := os.ReadFile("/proc/loadavg") // only Linux has it
	if fields := strings.Fields(string(averages)); len(fields) > 1 {
		return " Load average of the last five minutes: " + fields[1] + "."
	}
	return ""
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return "an unnamed processor"
}
