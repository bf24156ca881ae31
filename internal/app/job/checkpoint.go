package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/format/snapshot"
	"github.com/life-torus/life-torus/internal/sys/atomicfile"
	"github.com/life-torus/life-torus/internal/sys/interrupt"
	"github.com/life-torus/life-torus/pattern"
)

func (r *run) checkpointEvery() time.Duration {
	return cmp.Or(r.CheckpointEvery, DefaultCheckpointEvery)
}

// save writes a checkpoint, unless the last one is as good. The series is made
// durable first, so that a checkpoint never counts on rows that a crash could lose.
func (r *run) save(ctx context.Context) (err error) {
	if r.savedAt == r.course.Stepped() {
		return nil
	}
	began := time.Now()
	if r.series != nil {
		if r.Rows, err = r.series.sync(); err != nil {
			return err
		}
	}
	boards := r.boards()
	r.Engines, r.Engine, r.Interval = r.engines(), r.Options.Engine, r.CheckpointEvery
	record, err := r.record.encode(r.Checkpoint)
	if err != nil {
		return err
	}
	err = atomicfile.Write(r.Checkpoint, func(w io.Writer) error {
		for _, p := range boards {
			if err := snapshot.Write(w, headerOf(p, record), p.Cells); err != nil {
				return err
			}
			record = []byte("{}") // any record allows another snapshot to follow
		}
		return nil
	})
	if err == nil {
		r.savedAt, r.saveTime = r.course.Stepped(), max(r.saveTime, time.Since(began))
		r.advise(ctx, boards[0].Generation)
	}
	return err
}

// boards returns what a checkpoint must hold, and brings the record of the search
// up to date with it.
func (r *run) boards() []*pattern.Pattern {
	s, ok := r.course.(searching)
	if r.Search = nil; !ok || r.Searched {
		return []*pattern.Pattern{r.course.World().View()}
	}
	c := s.Checkpoint()
	r.Search = &searchRecord{State: c.State, Ahead: c.Ahead != nil}
	boards := []*pattern.Pattern{patternAt(r.first, c.Board)}
	if r.Soup == nil {
		boards = append(boards, r.first)
	}
	if c.Ahead != nil {
		boards = append(boards, patternAt(r.first, c.Ahead))
	}
	return boards
}

// advise has the checkpoint named if a signal should end the program at once.
func (r *run) advise(ctx context.Context, generation int64) {
	interrupt.Advise(ctx, fmt.Sprintf("stopped; the checkpoint holds generation %d\nTo go on: %s", generation, r.resumeCommand()))
}

func (r *run) resumeCommand() string {
	path := r.Checkpoint
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if strings.ContainsAny(path, " \t\n!\"#$&'()*;<>?[]^`{|}~") {
		path = "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return r.Program + " resume " + path
}

// findCheckpoint reports whether this run has left a checkpoint. Anything else in
// its place is an error, but for the empty file that mktemp leaves.
func (r *run) findCheckpoint() (bool, error) {
	if info, err := os.Stat(r.Checkpoint); errors.Is(err, fs.ErrNotExist) || (err == nil && info.Size() == 0) {
		return false, nil
	}
	saved, _, err := peek(r.Checkpoint)
	if err == nil {
		if difference := r.differ(saved); difference != "" {
			err = fmt.Errorf("%s is the checkpoint of another run: %s\nTo finish that run: %s",
				r.Checkpoint, difference, r.resumeCommand())
		}
	}
	if err != nil {
		return false, fmt.Errorf("%w\nTo start afresh, remove the file or give --checkpoint another path", err)
	}
	return true, nil
}

// peek returns a checkpoint's record and generation without reading its board.
func peek(path string) (*record, int64, error) {
	f, err := open(path)
	if err != nil {
		return nil, 0, err
	}
	defer f.Close() //nolint:errcheck // it was only read
	prefix := make([]byte, len(snapshot.Magic))
	if n, _ := f.ReadAt(prefix, 0); !snapshot.Is(prefix[:n]) {
		return nil, 0, fmt.Errorf("%s is not a checkpoint", path)
	}
	s, err := snapshot.NewReader(f)
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", path, err)
	}
	saved, err := decodeRecord(s.Header, path)
	return saved, s.Generation, err
}

func readSnapshot(r io.Reader, name string, maxMemory int64) (snapshot.Header, board.Cells, error) {
	s, err := snapshot.NewReader(r)
	var cells board.Cells
	if err == nil {
		cells, err = s.Cells(maxMemory)
	}
	if err != nil {
		return snapshot.Header{}, nil, fmt.Errorf("%s: %w", name, err)
	}
	return s.Header, cells, nil
}

func headerOf(p *pattern.Pattern, record []byte) snapshot.Header {
	return snapshot.Header{
		Board: p.Board, Rule: p.Rule, Generation: p.Generation,
		Name: p.Name, Author: p.Author, Comments: p.Comments, Record: record,
	}
}

// PatternOf returns the pattern that a snapshot's header and cells make.
func PatternOf(h snapshot.Header, cells board.Cells) *pattern.Pattern {
	return &pattern.Pattern{
		Cells: cells, Board: h.Board, Rule: h.Rule, Generation: h.Generation,
		Name: h.Name, Author: h.Author, Comments: h.Comments,
	}
}
