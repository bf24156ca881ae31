package memory

import (
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
)

// cgroupLimit returns the least memory limit of this process's cgroup and of
// those above it, as far as they are visible: Slurm and systemd set the limit
// some levels above the process. root is the file system from "/".
func cgroupLimit(root fs.FS) int64 {
	limit := int64(math.MaxInt64)
	for line := range strings.Lines(readText(root, "/proc/self/cgroup")) {
		// hierarchy:controllers:path, where version 2 lists no controllers.
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		switch {
		case len(fields) != 3:
		case fields[1] == "":
			limit = min(limit, leastAbove(root, "cgroup2", fields[2], "memory.max"))
		case hasMemory(fields[1]):
			limit = min(limit, leastAbove(root, "cgroup", fields[2], "memory.limit_in_bytes"))
		}
	}
	return limit
}

// leastAbove returns the least number in the files of that name, from group's
// folder up to where its hierarchy is mounted.
func leastAbove(root fs.FS, fsType, group, name string) int64 {
	limit := int64(math.MaxInt64)
	for line := range strings.Lines(readText(root, "/proc/self/mountinfo")) {
		// id parent device root mountpoint options... - type source options
		before, after, _ := strings.Cut(line, " - ")
		mount, kind := strings.Fields(before), strings.Fields(after)
		if len(mount) < 5 || len(kind) < 3 || kind[0] != fsType || fsType == "cgroup" && !hasMemory(kind[2]) {
			continue
		}
		// A container sees only its own part of the hierarchy.
		inside, ok := strings.CutPrefix(group+"/", strings.TrimSuffix(mount[3], "/")+"/")
		if !ok || strings.HasPrefix(inside, "../") {
			continue
		}
		for folder := path.Clean("/" + inside); ; folder = path.Dir(folder) {
			// No limit is spelled "max".
			if n, err := strconv.ParseInt(readText(root, path.Join(mount[4], folder, name)), 10, 64); err == nil && n > 0 {
				limit = min(limit, n)
			}
			if folder == "/" {
				break
			}
		}
	}
	return limit
}

func hasMemory(list string) bool { return slices.Contains(strings.Split(list, ","), "memory") }

// readText returns "" for a file that cannot be read.
func readText(root fs.FS, name string) string {
	data, _ := fs.ReadFile(root, strings.TrimPrefix(name, "/"))
	return strings.TrimSpace(string(data))
}
