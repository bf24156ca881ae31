package save

import (
	"io"

	"github.com/klauspost/compress/gzip"

	"github.com/life-torus/life-torus/internal/sys/atomicfile"
)

// File is new content for a path, of any kind. Nothing changes there until Commit.
type File struct {
	// Writer is the atomicfile.File itself, unless the content is compressed.
	io.Writer
	file       *atomicfile.File // nil for a stream
	compressor *gzip.Writer
}

// Create starts a file, which is compressed if its name ends in .gz. The caller
// must Commit or Abort it.
func Create(path string) (*File, error) {
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	f := &File{Writer: file, file: file}
	if Compressed(path) {
		f.compressor = gzip.NewWriter(file)
		f.Writer = f.compressor
	}
	return f, nil
}

// Stream returns a File that passes everything straight to w, such as stdout.
func Stream(w io.Writer) *File { return &File{Writer: w} }

// Draft returns the path that holds the content until Commit, or "" if none does.
func (f *File) Draft() string {
	if f.file == nil {
		return ""
	}
	return f.file.Draft()
}

// Commit puts the content in its place.
func (f *File) Commit() error {
	if f.file == nil {
		return nil
	}
	if f.compressor != nil {
		if err := f.compressor.Close(); err != nil {
			f.Abort()
			return err
		}
	}
	return f.file.Commit()
}

// Abort discards the content. After Commit it does nothing, so it can be deferred.
func (f *File) Abort() {
	if f.file != nil {
		f.file.Abort()
	}
}
