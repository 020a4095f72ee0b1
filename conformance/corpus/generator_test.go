package corpus

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/amfkit/amfkit/conformance/corpus/internal/worker"
	"github.com/amfkit/amfkit/gen"
)

// roleVariable turns this test binary into a worker that runs package gen.
const roleVariable = "AMFKIT_CORPUS_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "generate":
		worker.Serve(generate)
	case "interpret":
		worker.Serve(interpreter{}.validate)
	default:
		m.Run()
	}
}

func askSelf[Answer, Request any](t *testing.T, role string, requests []Request) []worker.Reply[Answer] {
	t.Helper()
	self := must(os.Executable())(t)
	return must(worker.Ask[Answer](func() *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), self)
		cmd.Env = append(os.Environ(), roleVariable+"="+role)
		return cmd
	}, requests))(t)
}

// generation describes a run of gen.Generate whose files have been written.
type generation struct {
	Error         string
	Files         []string
	Bytes         int
	Took          time.Duration
	Types         map[string]string
	Properties    int
	RawProperties []string
}

func generate(config gen.Config) generation {
	start := time.Now()
	result, err := gen.Generate(config)
	if err != nil {
		return generation{Error: err.Error()}
	}
	g := generation{Took: time.Since(start), Types: result.Types, Properties: result.Properties, RawProperties: result.RawProperties}
	for path, content := range result.Files {
		if err := writeFile(path, content); err != nil {
			return generation{Error: err.Error()}
		}
		g.Files = append(g.Files, path)
		g.Bytes += len(content)
	}
	return g
}

// typeName gives the Go type of a definition, or of the root for "".
func (s *subject) typeName(definition string) string {
	if definition == "" {
		return s.config.Root
	}
	return s.generated.Types[filepath.Base(s.config.Schemas[0])+"#/$defs/"+definition]
}

// interpretation asks for the verdict of gen.Compile's validator.
type interpretation struct {
	Config gen.Config
	Data   []byte
}

// verdict holds a validator's refusal, or the reason why there is no validator.
type verdict struct{ Refusal, CompileError string }

// interpreter keeps validators by the path of their schema.
type interpreter map[string]*gen.Validator

func (validators interpreter) validate(request interpretation) verdict {
	path := request.Config.Schemas[0]
	if validators[path] == nil {
		validator, err := gen.Compile(request.Config)
		if err != nil {
			return verdict{CompileError: err.Error()}
		}
		validators[path] = validator
	}
	if err := validators[path].Validate(request.Data); err != nil {
		return verdict{Refusal: "error: " + err.Error()}
	}
	return verdict{}
}

// configFor returns a configuration whose root is one definition of a subject,
// by way of a schema that only refers to it.
func (m *module) configFor(t *testing.T, s *subject, definition string) gen.Config {
	t.Helper()
	config := gen.Config{Schemas: s.config.Schemas, Draft: s.config.Draft, Formats: s.config.Formats, Maps: s.config.Maps}
	if definition == "" {
		return config
	}
	const prefix = "https://corpus.invalid/"
	dir, file := filepath.Split(s.config.Schemas[0])
	path := filepath.Join(m.dir, "schemas", slug(s.name+"-"+definition)+".json")
	if _, err := os.Stat(path); err != nil {
		m.write(t, path, fmt.Sprintf(`{"$ref": %q}`, prefix+file+"#/$defs/"+definition))
	}
	config.Schemas = []string{path}
	config.Maps = append([]gen.Map{{Prefix: prefix, Dir: dir}}, config.Maps...)
	return config
}
