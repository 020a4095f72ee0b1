// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Write replaces the file at path, or the one that a link there leads to, with
// all of content, for its owner alone to read. The file is synced to disk. If
// reading content fails, nothing changes.
func Write(path string, content io.Reader) (size int64, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return 0, fmt.Errorf("%s is not a regular file", path)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".*.tmp")
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Op, failure.Path = "create", path
	}
	if err != nil {
		return 0, err
	}
	if size, err = io.Copy(draft, content); err == nil {
		err = draft.Sync()
	}
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return 0, errors.Join(err, os.Remove(draft.Name()))
	}
	return size, syncDir(filepath.Dir(path))
}

// MkdirAll makes a directory and its missing parents, and syncs them to disk.
func MkdirAll(dir string) error {
	_, err := os.Stat(dir)
	parent := filepath.Dir(dir)
	if !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return err
	}
	if err := MkdirAll(parent); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncDir(parent)
}

func syncDir(path string) error {
	if runtime.GOOS == "windows" { // where a directory cannot be synced
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
