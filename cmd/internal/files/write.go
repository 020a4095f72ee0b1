package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Create writes a file that must not exist yet.
func Create(path string, content []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and is never overwritten", path)
	}
	if err != nil {
		return err
	}
	if err := errors.Join(fill(file, content), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func fill(file *os.File, content []byte) error {
	if _, err := file.Write(content); err != nil {
		return err
	}
	return file.Sync()
}

// Update replaces a file, in one step, with what change makes of its [Text].
// That is empty if the file is new. The new content is written to a lock file
// first, so that of two updates at once, one fails and none is lost.
func Update(path string, change func(old []byte) ([]byte, error)) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	lock, err := os.OpenFile(path+".lock", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("another command is changing %[1]s; if none is, remove %[1]s.lock", path)
	}
	if err != nil {
		return err
	}
	if err = errors.Join(rewrite(lock, path, change), lock.Close()); err == nil {
		err = os.Rename(lock.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(lock.Name()))
	}
	return nil
}

func rewrite(to *os.File, path string, change func([]byte) ([]byte, error)) error {
	old, err := ReadText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if info, err := os.Stat(path); err == nil {
		if err := to.Chmod(info.Mode().Perm()); err != nil {
			return err
		}
	}
	content, err := change(old)
	if err != nil {
		return err
	}
	return fill(to, content)
}
