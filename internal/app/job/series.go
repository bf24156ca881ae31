package job

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/big"
	"os"
	"strconv"
	"time"

	"github.com/life-torus/life-torus/pattern"
)

const (
	seriesHeader = "generation,population,density\n"
	// flushEvery keeps a series fit to be watched without costing a system call a row.
	flushEvery = 50 * time.Millisecond
)

// series is the CSV of population over time.
//
// Rows may have to be taken back: those after the last checkpoint when a run
// resumes, and those by which a search overshoots the end. An ordinary file is
// cut short. For anything else, rows wait in a temporary file until they are certain.
type series struct {
	path string
	file *os.File // the CSV itself, or the temporary file
	mark seriesMark

	stream   *destination // nil if the CSV is an ordinary file
	released int64        // how much of file has gone to stream
	certain  int64

	pending, ready []byte // rows not yet written to file, and to stream
	flushed        time.Time
}

// seriesMark tells how much of a series belongs to a checkpoint.
type seriesMark struct {
	Size     int64  `json:"size"`
	Checksum uint32 `json:"checksum"`
}

func (m *seriesMark) Write(p []byte) (int, error) {
	m.Size, m.Checksum = m.Size+int64(len(p)), crc32.Update(m.Checksum, crc32.IEEETable, p)
	return len(p), nil
}

func rewindable(path string) bool {
	_, gzipped := pattern.FormatOf(path)
	return !gzipped && !isStream(path)
}

func createSeries(path string, stdout io.Writer) (s *series, err error) {
	s = &series{path: path}
	if rewindable(path) {
		s.pending = []byte(seriesHeader)
		s.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o666)
		err = fileError("write", path, err)
	} else {
		s.ready = []byte(seriesHeader)
		s.stream, err = create(path, stdout)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// reopenSeries cuts a series back to what it was at a checkpoint, once it has
// made sure that the file is that series.
func reopenSeries(path string, mark seriesMark) (*series, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, fileError("continue the series", path, err)
	}
	s := &series{path: path, file: file}
	if _, err = io.Copy(&s.mark, io.LimitReader(file, mark.Size)); err == nil && s.mark != mark {
		err = errors.New("its rows have changed since the checkpoint")
	}
	if err == nil {
		err = file.Truncate(mark.Size)
	}
	if err != nil {
		return nil, errors.Join(fileError("continue the series", path, err), file.Close())
	}
	return s, nil
}

// add writes p's row. Rows after generation certain may yet be dropped.
func (s *series) add(p *pattern.Pattern, certain int64) error {
	if err := s.release(certain); err != nil {
		return err
	}
	if s.stream != nil && p.Generation <= certain {
		s.ready = appendRow(s.ready, p)
	} else {
		s.pending = appendRow(s.pending, p)
	}
	if len(s.pending)+len(s.ready) < 64<<10 && time.Since(s.flushed) < flushEvery {
		return nil
	}
	return s.flush()
}

// appendRow leaves the density empty on the infinite board, which has no area.
func appendRow(row []byte, p *pattern.Pattern) []byte {
	population := p.Cells.Population()
	row = append(strconv.AppendInt(row, p.Generation, 10), ',')
	row = append(population.Append(row, 10), ',')
	if p.Board.Bounded() {
		row = strconv.AppendFloat(row, toFloat(population)/(float64(p.Board.Width)*float64(p.Board.Height)), 'g', -1, 64)
	}
	return append(row, '\n')
}

func toFloat(n *big.Int) float64 {
	f, _ := n.Float64()
	return f
}

func (s *series) flush() (err error) {
	s.flushed = time.Now()
	if len(s.ready) > 0 {
		_, err = s.stream.Write(s.ready)
		s.ready = s.ready[:0]
	}
	if err != nil || len(s.pending) == 0 {
		return err
	}
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "life-torus-series-*.csv"); err != nil {
			return fmt.Errorf("cannot hold back the rows of %s: %w", s.path, err)
		}
		_ = os.Remove(s.file.Name()) // where an open file cannot be removed, close does it
	}
	rows := s.pending
	s.pending = s.pending[:0]
	if _, err := s.file.WriteAt(rows, s.mark.Size); err != nil {
		_ = s.file.Truncate(s.mark.Size) // so as not to end in half a row
		return fileError("write", s.file.Name(), err)
	}
	_, err = s.mark.Write(rows)
	return err
}

// release passes the rows up to generation certain on to the stream.
func (s *series) release(certain int64) error {
	if s.stream == nil || certain <= s.certain {
		return nil
	}
	s.certain = certain
	if err := s.flush(); err != nil || s.file == nil {
		return err
	}
	n, err := s.copyRows(s.stream, s.released, certain)
	s.released += n
	return err
}

// copyRows copies the file's lines, from an offset on, up to the row of generation last.
func (s *series) copyRows(w io.Writer, offset, last int64) (copied int64, err error) {
	in, out := bufio.NewReader(io.NewSectionReader(s.file, offset, s.mark.Size-offset)), bufio.NewWriter(w)
	for {
		line, err := in.ReadSlice('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return copied, fileError("read", s.file.Name(), err)
		}
		field, _, _ := bytes.Cut(line, []byte{','})
		generation, _ := strconv.ParseInt(string(field), 10, 64) // the header counts as 0
		if err != nil || (generation > last && string(line) != seriesHeader) {
			return copied, out.Flush()
		}
		out.Write(line)
		copied += int64(len(line))
	}
}

// dropFrom takes back the rows from generation end on. It leaves the file as
// it is, which the last checkpoint relies on until the next is written.
func (s *series) dropFrom(end int64) error {
	if err := s.flush(); err != nil {
		return err
	}
	if s.stream != nil {
		return s.release(end - 1)
	}
	var kept seriesMark
	_, err := s.copyRows(&kept, 0, end-1)
	s.mark = kept
	return err
}

// sync makes the rows so far durable, for a checkpoint.
func (s *series) sync() (seriesMark, error) {
	if err := s.flush(); err != nil {
		return seriesMark{}, err
	}
	if err := s.file.Sync(); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return seriesMark{}, fileError("write", s.path, err)
	}
	return s.mark, nil
}

// finish ends the series with the last generation's row.
func (s *series) finish(last *pattern.Pattern) error {
	if s.stream != nil {
		s.ready = appendRow(s.ready, last)
		return s.close()
	}
	if err := s.file.Truncate(s.mark.Size); err != nil {
		return fileError("write", s.path, err)
	}
	s.pending = appendRow(s.pending, last)
	if _, err := s.sync(); err != nil {
		return err
	}
	return s.close()
}

// close may be called more than once.
func (s *series) close() error {
	err := s.flush()
	if s.file != nil {
		err = errors.Join(err, fileError("write", s.path, s.file.Close()))
	}
	if s.stream != nil {
		if s.file != nil {
			_ = os.Remove(s.file.Name()) // see flush
		}
		err = errors.Join(err, s.stream.Commit())
	}
	*s = series{}
	return err
}
