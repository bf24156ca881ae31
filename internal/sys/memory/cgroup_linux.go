package memory

import (
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
)

// cgroupLimit returns the least memory limit of this process's cgroup and of
// those above it, as far as they are visible: Slurm and systemd set the limit
// some levels above the process. read is readText, but for tests.
func cgroupLimit(read func(path string) string) int64 {
	limit := int64(math.MaxInt64)
	fsType, group := memoryGroup(read("/proc/self/cgroup"))
	folders := foldersOf(read("/proc/self/mountinfo"), fsType, group)
	// Past memory.high a process is throttled almost to a halt.
	names := []string{"memory.max", "memory.high"}
	if fsType == version1 && len(folders) > 0 {
		names = []string{"memory.limit_in_bytes"}
		limit = inheritedLimit(read(path.Join(folders[0], "memory.stat")))
	}
	for _, folder := range folders {
		for _, name := range names {
			limit = min(limit, parseLimit(read(path.Join(folder, name))))
		}
	}
	return limit
}

// The file system types of cgroups.
const version1, version2 = "cgroup", "cgroup2"

// memoryGroup finds in /proc/self/cgroup the group that governs memory. A
// controller belongs to one hierarchy only: to version 2 unless version 1 has it.
func memoryGroup(groups string) (fsType, group string) {
	for line := range strings.Lines(groups) {
		// hierarchy:controllers:path, where version 2 lists no controllers.
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		switch {
		case len(fields) != 3:
		case hasMemory(fields[1]):
			return version1, fields[2]
		case fields[1] == "":
			fsType, group = version2, fields[2]
		}
	}
	return fsType, group
}

// inheritedLimit returns what version 1 tells of the groups above, even hidden ones.
func inheritedLimit(stat string) int64 {
	_, rest, _ := strings.Cut(stat, "hierarchical_memory_limit ")
	number, _, _ := strings.Cut(rest, "\n")
	return parseLimit(number)
}

// parseLimit takes all but a positive number, such as "max", for no limit.
func parseLimit(text string) int64 {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && n > 0 {
		return n
	}
	return math.MaxInt64
}

// unescapeMount undoes the kernel's escapes in a path of mountinfo.
func unescapeMount(field string) string {
	if text, err := strconv.Unquote(`"` + field + `"`); err == nil { // they are octal, like Go's
		return text
	}
	return field
}

// foldersOf returns group's folder, and those above it up to where its hierarchy is mounted.
func foldersOf(mounts, fsType, group string) (folders []string) {
	for line := range strings.Lines(mounts) {
		// id parent device root mountpoint options... - type source options
		before, after, _ := strings.Cut(line, " - ")
		if !strings.HasPrefix(after, fsType+" ") {
			continue
		}
		mount, kind := strings.Fields(before), strings.Fields(after)
		if len(mount) < 5 || len(kind) < 3 || (fsType == version1 && !hasMemory(kind[2])) {
			continue
		}
		// A container sees only its own part of the hierarchy.
		visible, mountPoint := unescapeMount(mount[3]), unescapeMount(mount[4])
		inside, ok := strings.CutPrefix(group+"/", strings.TrimSuffix(visible, "/")+"/")
		if !ok || strings.HasPrefix(inside, "../") {
			continue
		}
		for folder := path.Clean("/" + inside); ; folder = path.Dir(folder) {
			folders = append(folders, path.Join(mountPoint, folder))
			if folder == "/" {
				break
			}
		}
	}
	return folders
}

func hasMemory(list string) bool { return slices.Contains(strings.Split(list, ","), "memory") }

// readText returns "" for a file that cannot be read.
func readText(path string) string {
	data, _ := os.ReadFile(path)
	return strings.TrimSpace(string(data))
}
