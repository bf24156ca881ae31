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
			for _, folder := range foldersOf(root, "cgroup2", fields[2]) {
				// Past memory.high a process is throttled almost to a halt.
				for _, name := range []string{"memory.max", "memory.high"} {
					limit = min(limit, parseLimit(readText(root, path.Join(folder, name))))
				}
			}
		case hasMemory(fields[1]):
			for _, folder := range foldersOf(root, "cgroup", fields[2]) {
				own := parseLimit(readText(root, path.Join(folder, "memory.limit_in_bytes")))
				limit = min(limit, own, inheritedLimit(root, folder))
			}
		}
	}
	return limit
}

// inheritedLimit returns what version 1 tells of the groups above, even hidden ones.
func inheritedLimit(root fs.FS, folder string) int64 {
	_, rest, _ := strings.Cut(readText(root, path.Join(folder, "memory.stat")), "hierarchical_memory_limit ")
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
	return strings.NewReplacer(`\040`, " ", `\011`, "\t", `\012`, "\n", `\134`, `\`).Replace(field)
}

// foldersOf returns group's folder, and those above it up to where its hierarchy is mounted.
func foldersOf(root fs.FS, fsType, group string) (folders []string) {
	for line := range strings.Lines(readText(root, "/proc/self/mountinfo")) {
		// id parent device root mountpoint options... - type source options
		before, after, _ := strings.Cut(line, " - ")
		mount, kind := strings.Fields(before), strings.Fields(after)
		if len(mount) < 5 || len(kind) < 3 || kind[0] != fsType {
			continue
		}
		if fsType == "cgroup" && !hasMemory(kind[2]) {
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
func readText(root fs.FS, name string) string {
	data, _ := fs.ReadFile(root, strings.TrimPrefix(name, "/"))
	return strings.TrimSpace(string(data))
}
