package runner

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/amfkit/amfkit/conformance/adapter"
	"github.com/amfkit/amfkit/conformance/vectors"
	"github.com/amfkit/amfkit/schema"
)

// Export writes the vectors to dir/vectors, AMF's schemas to dir/schema, and the
// adapter protocol to dir/adapter.json. If one of these files exists with other
// content, it writes nothing.
func Export(dir string) error {
	files := map[string][]byte{filepath.Join(dir, "adapter.json"): []byte(adapter.Schema)}
	for folder, source := range map[string]fs.FS{"vectors": vectors.FS, "schema": schema.FS} {
		names, err := fs.Glob(source, "*")
		if err != nil {
			return err
		}
		for _, name := range names {
			if files[filepath.Join(dir, folder, name)], err = fs.ReadFile(source, name); err != nil {
				return err
			}
		}
	}
	for path, content := range files {
		switch old, err := os.ReadFile(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case !bytes.Equal(old, content):
			return fmt.Errorf("%s exists with other content, and is never overwritten", path)
		}
	}
	for path, content := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}
