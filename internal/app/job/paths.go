package job

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/life-torus/life-torus/internal/format/save"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
)

// use is a file, and the role that it has in a run.
type use struct {
	role, path string
	info       fs.FileInfo // nil if there is no such file yet
	read       bool
}

const outputRole = "the output"

// uses returns the ordinary files that the run writes or reads, also by way of
// stdin and stdout. A name for many frames is not among them.
func (r *run) uses(input string) (uses []use) {
	add := func(role, path string, standard *os.File, read bool) {
		u := use{role: role, path: path, read: read}
		switch {
		case path == "":
			return
		case path != Standard:
			u.info, _ = os.Stat(path)
		case standard == nil:
			return
		default:
			u.info, _ = standard.Stat()
		}
		if u.info == nil || u.info.Mode().IsRegular() {
			uses = append(uses, u)
		}
	}
	stdin, _ := r.Stdin.(*os.File)
	stdout, _ := r.Stdout.(*os.File)
	add(outputRole, r.Output.Path, stdout, false)
	add("the series", r.Series, stdout, false)
	if template, _ := save.ParseTemplate(r.Frames.Path); !template.Valid() {
		add("the frames", r.Frames.Path, stdout, false)
	}
	add("the checkpoint", r.Checkpoint, nil, false)
	if r.Stats {
		add("the statistics", Standard, stdout, false)
	}
	add("the input", input, stdin, true)
	return uses
}

// same reports whether two uses are of one file. Links count, even dangling ones.
func (u use) same(other use) bool {
	if u.info != nil || other.info != nil {
		return u.info != nil && other.info != nil && os.SameFile(u.info, other.info)
	}
	return atomicfile.Same(u.path, other.path)
}

// spoils reports whether u, which is written, would harm other or be harmed by it.
func (u use) spoils(other use) bool {
	switch {
	case other.read && (u.role == outputRole || other.info == nil):
		return false // it has been read by then, or is no file but a name
	case isStream(u.path) && isStream(other.path) && !other.read:
		return false // they follow one another on stdout
	}
	return u.same(other)
}

// checkPaths refuses files that cannot be written, or that would spoil each other.
func (r *run) checkPaths(input string) error {
	frames := r.Frames.Path
	if template, _ := save.ParseTemplate(frames); template.Valid() {
		frames = template.Path(r.Start)
	}
	for _, path := range []string{r.Output.Path, r.Series, frames, r.Checkpoint} {
		if isFile(path) {
			if err := atomicfile.Check(path); err != nil {
				return err
			}
		}
	}
	uses := r.uses(input)
	for i, u := range uses {
		for _, other := range uses[i+1:] {
			if !u.spoils(other) {
				continue
			}
			name := u.path
			if name == Standard {
				name = other.path
			}
			return usagef("%s cannot be both %s and %s", name, u.role, other.role)
		}
	}
	switch {
	case r.Checkpoint == "":
	case isStream(r.Checkpoint):
		return usagef("a checkpoint must be an ordinary file, which %s is not", r.Checkpoint)
	case r.Series != "" && !rewindable(r.Series):
		return usagef("with a checkpoint, the series must be an ordinary, uncompressed file, " +
			"so that resuming can take rows back")
	}
	return nil
}

// checkFramePaths refuses frames that would be written over another of the run's files.
func (r *run) checkFramePaths(input string) error {
	template, _ := save.ParseTemplate(r.Frames.Path)
	for _, u := range r.uses(input) {
		generation, named := template.Generation(filepath.Base(atomicfile.Resolve(u.path)))
		if !named || generation < r.Start || generation > r.end() {
			continue
		}
		frame := use{path: template.Path(generation)}
		frame.info, _ = os.Stat(frame.path)
		if u.same(frame) {
			return usagef("%s cannot be both a frame and %s", frame.path, u.role)
		}
	}
	return nil
}

func isFile(path string) bool { return path != "" && path != Standard }

// isStream reports whether path is stdout, a FIFO or a device.
func isStream(path string) bool {
	return path == Standard || (path != "" && !atomicfile.Replaceable(path))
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
