package job

import (
	"io"

	"github.com/klauspost/compress/gzip"

	"github.com/life-torus/life-torus/internal/sys/atomicfile"
	"github.com/life-torus/life-torus/pattern"
)

// destination is stdout, or a file that is replaced only by Commit. A name that
// ends in .gz has it compressed.
type destination struct {
	io.Writer
	file       *atomicfile.File
	compressor *gzip.Writer
}

func create(path string, stdout io.Writer) (*destination, error) {
	if path == Standard {
		return &destination{Writer: standardOutput{stdout}}, nil
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	d := &destination{Writer: file, file: file}
	if _, gzipped := pattern.FormatOf(path); gzipped {
		d.compressor = gzip.NewWriter(file)
		d.Writer = d.compressor
	}
	return d, nil
}

func (d *destination) Commit() error {
	if d.compressor != nil {
		if err := d.compressor.Close(); err != nil {
			d.Abort()
			return err
		}
	}
	if d.file != nil {
		return d.file.Commit()
	}
	return nil
}

// Abort does nothing after Commit.
func (d *destination) Abort() {
	if d.file != nil {
		d.file.Abort()
	}
}

// standardOutput words stdout's errors like those of any other file.
type standardOutput struct{ io.Writer }

func (s standardOutput) Write(p []byte) (int, error) {
	n, err := s.Writer.Write(p)
	return n, fileError("write", "to stdout", err)
}
