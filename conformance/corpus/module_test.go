package corpus

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/amfkit/amfkit/gen"
	"github.com/amfkit/amfkit/gen/testkit"
)

const (
	productPath = "github.com/amfkit/amfkit"
	corpusPath  = productPath + "/conformance/corpus"
	scratchPath = corpusPath + "/scratch" // below corpusPath, so that it may import probe and worker

	packagePrefix = "from-" // of the folders of generated code

	// Small schemas share a package, because starting the compiler costs more
	// than compiling one. That also tests that their names do not collide.
	ownPackage    = 1
	sharedPackage = 25
)

// module is a scratch Go module of generated code, and a driver built from it.
type module struct {
	dir      string
	subjects []*subject // those that generated and compiled
}

// build generates and compiles code for the subjects. Each that fails is
// reported and left out, so that it does not hide the others.
func build(t *testing.T, subjects []*subject, perPackage int) *module {
	t.Helper()
	m := &module{dir: t.TempDir()}
	if *keepDir != "" {
		m.dir = must(filepath.Abs(filepath.Join(*keepDir, slug(t.Name()))))(t)
		if err := os.RemoveAll(m.dir); err != nil {
			t.Fatal(err)
		}
	}
	m.writeGoMod(t)
	m.generate(t, subjects, perPackage)
	for !m.compile(t) {
	}
	return m
}

func (m *module) write(t *testing.T, path, content string) {
	t.Helper()
	if err := writeFile(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
}

// writeGoMod repeats the checkout's requirements, so nothing has to be resolved.
func (m *module) writeGoMod(t *testing.T) {
	t.Helper()
	root := testkit.Root(t)
	for _, name := range []string{"go.mod", "go.sum"} {
		m.write(t, filepath.Join(m.dir, name), string(must(os.ReadFile(filepath.Join(root, name)))(t)))
	}
	if output, err := m.goCommand(t, "mod", "edit", "-module="+scratchPath,
		"-require="+productPath+"@v0.0.0", "-replace="+productPath+"="+root); err != nil {
		t.Fatalf("go mod edit: %v\n%s", err, output)
	}
}

func (m *module) goCommand(t *testing.T, args ...string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testkit.Tool(t, "go"), args...)
	cmd.Dir = m.dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (m *module) generate(t *testing.T, subjects []*subject, perPackage int) {
	t.Helper()
	configs := make([]gen.Config, len(subjects))
	for i, s := range subjects {
		if s.text != nil {
			s.config.Schemas = []string{filepath.Join(m.dir, "schemas", slug(s.name)+".json")}
			m.write(t, s.config.Schemas[0], string(s.text))
		}
		first := subjects[i-i%perPackage]
		s.config.Output = filepath.Join(m.dir, packagePrefix+slug(first.name), slug(s.name)+".go")
		s.config.Package = "subject"
		if slices.ContainsFunc(s.instances, func(in instance) bool { return in.definition == "" }) {
			s.config.Root = fmt.Sprint("Root", i%perPackage)
		}
		if err := os.MkdirAll(filepath.Dir(s.config.Output), 0o777); err != nil {
			t.Fatal(err)
		}
		configs[i] = s.config
	}
	var slowest *subject
	size := 0
	for i, reply := range askSelf[generation](t, "generate", configs) {
		s := subjects[i]
		if s.generated = reply.Value; reply.Crash+s.generated.Error != "" {
			s.report(t, "does not generate: "+reply.Crash+brief(s.generated.Error))
			continue
		}
		m.register(t, s)
		m.subjects = append(m.subjects, s)
		size += s.generated.Bytes
		if slowest == nil || s.generated.Took > slowest.generated.Took {
			slowest = s
		}
	}
	if slowest != nil {
		t.Logf("%d of %d schemas generate, %d kB in all; the slowest is %s, in %.2f s",
			len(m.subjects), len(subjects), size/1000, slowest.name, slowest.generated.Took.Seconds())
	}
}

// register writes the file that hands a subject's types to the driver.
func (m *module) register(t *testing.T, s *subject) {
	t.Helper()
	calls := map[string]bool{}
	for _, in := range s.instances {
		name := s.typeName(in.definition)
		if name == "" {
			t.Fatalf("%s: Result.Types has no entry for the definition %s", s.name, in.definition)
		}
		calls[fmt.Sprintf("\tprobe.Register(%q, new(%s), Validate%[2]s)\n", s.key(in), name)] = true
	}
	path := strings.TrimSuffix(s.config.Output, ".go") + ".probe.go"
	m.write(t, path, fmt.Sprintf("package subject\n\nimport %q\n\nfunc init() {\n%s}\n",
		corpusPath+"/internal/probe", strings.Join(slices.Sorted(maps.Keys(calls)), "")))
	s.generated.Files = append(s.generated.Files, path)
}

func (s *subject) key(in instance) string { return s.name + "#" + in.definition }

func (m *module) driver() string { return filepath.Join(m.dir, "driver.exe") }

// compile builds the driver, or drops the subjects that keep it from building.
func (m *module) compile(t *testing.T) (done bool) {
	t.Helper()
	if len(m.subjects) == 0 {
		t.Fatal("no schema is left to test")
	}
	var imports []string
	for _, s := range m.subjects {
		imports = append(imports, fmt.Sprintf("\t_ %q\n", scratchPath+"/"+filepath.Base(filepath.Dir(s.config.Output))))
	}
	m.write(t, filepath.Join(m.dir, "main.go"), fmt.Sprintf(
		"package main\n\nimport (\n\t%q\n\t%q\n%s)\n\nfunc main() { worker.Serve(probe.Examine) }\n",
		corpusPath+"/internal/probe", corpusPath+"/internal/worker", strings.Join(slices.Compact(imports), "")))

	// -e lists every error; the other flags only save time.
	output, err := m.goCommand(t, "build", "-buildvcs=false", "-o", m.driver(),
		"-gcflags="+scratchPath+"/...=-e -N -l -dwarf=false", "-ldflags=-s -w", ".")
	if err == nil {
		return true
	}
	for _, s := range m.blame(t, "does not compile", output) {
		m.subjects = slices.DeleteFunc(m.subjects, func(other *subject) bool { return other == s })
		for _, path := range s.generated.Files {
			if err := os.Rename(path, path+".broken"); err != nil {
				t.Fatal(err)
			}
		}
	}
	return false
}

// vet leaves out the driver, for whose sake every package would be compiled again.
func (m *module) vet(t *testing.T) {
	if output, err := m.goCommand(t, "vet", "./"+packagePrefix+"..."); err != nil {
		m.blame(t, "fails go vet", output)
	}
}

// blame reports and returns the subjects at whose files the messages of a
// failed command begin. If there are none, it ends the test.
func (m *module) blame(t *testing.T, failure, output string) (blamed []*subject) {
	t.Helper()
	for _, s := range m.subjects {
		var messages []string
		for _, path := range s.generated.Files {
			relative := must(filepath.Rel(m.dir, path))(t)
			message := regexp.MustCompile(`(?m)^(?:vet: )?\S*` + regexp.QuoteMeta(relative) + `:.*`)
			for _, line := range message.FindAllString(output, maxShown) {
				messages = append(messages, brief(line))
			}
		}
		if len(messages) > 0 {
			s.report(t, failure+":\n"+strings.Join(messages, "\n"))
			blamed = append(blamed, s)
		}
	}
	if len(blamed) == 0 {
		t.Fatalf("the scratch module %s:\n%.4000s", failure, output)
	}
	return blamed
}

// report fails the test, naming the subject and showing a schema that is in no file.
func (s *subject) report(t *testing.T, failure string) {
	t.Helper()
	if s.text != nil {
		failure += "\nschema: " + brief(s.text)
	}
	t.Errorf("%s: %s", s.name, failure)
}
