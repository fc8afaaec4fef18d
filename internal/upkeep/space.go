//go:build linux || darwin || freebsd

package upkeep

import "syscall"

func spaceOf(folder string) (space, error) {
	var fs syscall.Statfs_t
	err := syscall.Statfs(folder, &fs)
	block := int64(fs.Bsize) //nolint:unconvert // Its type differs between systems.
	return space{int64(fs.Bavail) * block, int64(fs.Blocks) * block}, err
}
