package job

import (
	"io"
	"os"

	"github.com/life-torus/life-torus/internal/app/progress"
	"github.com/life-torus/life-torus/internal/engines/repeat"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
)

// showStepping shows how far generation has got towards the run's end.
func (r *run) showStepping(label string, generation func() int64) *progress.Bar {
	opts := r.Progress
	opts.Label, opts.Unit, opts.Start, opts.Poll = label, "gen", generation(), generation
	if end := r.end(); end != repeat.NoCap {
		opts.Total = end
	}
	if isStream(r.Series) {
		opts.Quiet = opts.Quiet || progress.IsTerminal(r.Stdout) // the bar would be drawn over the rows
	}
	return progress.New(r.Stderr, opts)
}

// showReading follows the file's offset, so that its reader is not slowed or hidden
// from a Backend.
func (s Settings) showReading(f *os.File) *progress.Bar {
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return noBar()
	}
	opts := s.Progress
	opts.Label, opts.Unit, opts.Total = "reading", "B", info.Size()
	opts.Poll = func() int64 {
		offset, _ := f.Seek(0, io.SeekCurrent) // 0 will do for an error
		return offset
	}
	return progress.New(s.Stderr, opts)
}

// showWriting follows the size of a file that is being written.
func (r *run) showWriting(d *destination) *progress.Bar {
	if isStream(r.Output.Path) {
		return noBar()
	}
	opts, draft, size := r.Progress, d.file.Draft(), int64(0)
	opts.Label, opts.Unit = "writing", "B"
	opts.Poll = func() int64 {
		if info, err := os.Stat(draft); err == nil {
			size = info.Size()
		}
		return size
	}
	return progress.New(r.Stderr, opts)
}

func noBar() *progress.Bar { return progress.New(io.Discard, progress.Options{Quiet: true}) }

// isStream reports whether path is stdout, a FIFO or a device.
func isStream(path string) bool {
	return path == Standard || (path != "" && !atomicfile.Replaceable(path))
}
