//go:build linux || darwin || freebsd

package store

import "golang.org/x/sys/unix"

func diskSpace(dir string) (total, free int64, _ error) {
	var fs unix.Statfs_t
	err := unix.Statfs(dir, &fs)
	block := int64(fs.Bsize) //nolint:unconvert // its type depends on the system
	return int64(fs.Blocks) * block, int64(fs.Bavail) * block, err
}
