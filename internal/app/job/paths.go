package job

import (
	"os"
	"path/filepath"

	"github.com/life-torus/life-torus/internal/sys/atomicfile"
)

// checkPaths refuses files that cannot be written, or that would spoil each other.
func (r *run) checkPaths(input string) error {
	files := []struct{ role, path string }{
		{"the output", r.Output.Path}, {"the series", r.Series}, {"the checkpoint", r.Checkpoint}, {"the input", input},
	}
	for i, f := range files[:3] {
		if !isFile(f.path) {
			continue
		}
		if err := atomicfile.Check(f.path); err != nil {
			return err
		}
		for _, other := range files[i+1:] {
			ontoInput := i == 0 && other.role == "the input" // which has been read by then
			if !ontoInput && isFile(other.path) && atomicfile.Replaceable(f.path) && sameFile(f.path, other.path) {
				return usagef("%s cannot be both %s and %s", f.path, f.role, other.role)
			}
		}
	}
	switch {
	case r.Checkpoint == "":
	case isStream(r.Checkpoint):
		return usagef("a checkpoint must be an ordinary file, which %s is not", r.Checkpoint)
	case r.Series != "" && !rewindable(r.Series):
		return usagef("with a checkpoint, the series must be an ordinary, uncompressed file, so that resuming can take rows back")
	}
	return nil
}

func isFile(path string) bool { return path != "" && path != Standard }

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return absolute(a) == absolute(b)
}

// absolute returns path from the root, with the links among its folders followed.
func absolute(path string) string {
	if !isFile(path) || isDevice(path) {
		return path
	}
	folder, name := filepath.Split(path)
	if !filepath.IsAbs(path) {
		if here, err := os.Getwd(); err == nil {
			folder = here + string(filepath.Separator) + folder // Join would drop "link/.."
		}
	}
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	return filepath.Join(folder, name)
}

// isDevice reports whether path is such as /dev/fd/1, which leads somewhere else
// in each process.
func isDevice(path string) bool { return filepath.IsAbs(path) && !atomicfile.Replaceable(path) }

// anchor returns path as a checkpoint records it. If both were given as relative
// paths it counts from the checkpoint's folder, so that a run can be resumed from
// anywhere, also after its folder has been moved.
func anchor(path, checkpoint string) string {
	if isFile(path) && !filepath.IsAbs(path) && !filepath.IsAbs(checkpoint) {
		if relative, err := filepath.Rel(filepath.Dir(absolute(checkpoint)), absolute(path)); err == nil {
			return "./" + filepath.ToSlash(relative)
		}
	}
	return absolute(path)
}

// unanchor undoes anchor.
func unanchor(path, checkpoint string) string {
	if !isFile(path) || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(absolute(checkpoint)), path)
}
