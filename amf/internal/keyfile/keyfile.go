// Package keyfile reads the files that hold keys, secrets and keyrings.
package keyfile

import (
	"fmt"
	"io"
	"os"
)

// maxSize leaves room for a keyring of some hundred thousand agents.
const maxSize = 64 << 20

// Read is [os.ReadFile] with a limit, for a path that names the wrong file or a device.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if len(content) > maxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, maxSize>>20)
	}
	return content, err
}
