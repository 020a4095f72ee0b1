// Generate writes the files of the Python SDK that derive from the rest of the
// repository: its types, and its copies of the schemas and the licence.
package main

//go:generate go run .

import (
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/amfkit/amfkit/gen"
	"github.com/amfkit/amfkit/schema"
)

// Both go generate and go test run in this file's folder.
const (
	repository = "../../../../"
	sdk        = "../../"
	schemaCopy = sdk + "src/amfkit/schemas/"
)

func main() {
	log.SetFlags(0)
	if err := write(); err != nil {
		log.Fatal(err)
	}
}

func write() error {
	files, err := derive()
	if err != nil {
		return err
	}
	if err := os.RemoveAll(schemaCopy); err != nil {
		return err
	}
	if err := os.Mkdir(schemaCopy, 0o777); err != nil {
		return err
	}
	for path, content := range files {
		if err := os.WriteFile(filepath.FromSlash(path), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// derive returns the content of each file by its path.
func derive() (map[string][]byte, error) {
	types, err := gen.PythonTypes(repository + "schema")
	if err != nil {
		return nil, err
	}
	licence, err := os.ReadFile(repository + "LICENSE")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{sdk + "src/amfkit/types.py": types, sdk + "LICENSE": licence}
	names, err := fs.Glob(schema.FS, "*.json")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if files[schemaCopy+name], err = schema.FS.ReadFile(name); err != nil {
			return nil, err
		}
	}
	return files, nil
}
