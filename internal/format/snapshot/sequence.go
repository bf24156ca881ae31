package snapshot

import "io"

const (
	// frameItems is how many words or nodes a writer puts in a frame.
	frameItems = 1 << 14
	// maxItemFrame is the largest payload of words or nodes that a reader accepts.
	maxItemFrame = 1 << 20
)

// sequence cuts a run of words or nodes into frames.
type sequence struct {
	w      io.Writer
	kind   layout
	frames int64
	items  int
	raw    []byte
	packer packer
}

func (s *sequence) add(item []byte) error {
	if s.items == 0 {
		s.raw = append(s.raw[:0], make([]byte, headSize)...)
	}
	s.raw = append(s.raw, item...)
	s.items++
	if s.items < frameItems {
		return nil
	}
	return s.flush()
}

func (s *sequence) flush() error {
	if s.items == 0 {
		return nil
	}
	s.frames++
	_, err := s.w.Write(s.packer.pack(frame{kind: s.kind, items: s.items, number: s.frames}, s.raw))
	s.items = 0
	return err
}

func (s *sequence) close() error {
	if err := s.flush(); err != nil {
		return err
	}
	_, err := s.w.Write(frame{kind: endFrame, number: s.frames + 1}.appendTo(nil))
	return err
}

// eachFrame hands over each data frame of words or nodes, and checks the end.
func (r *Reader) eachFrame(take func(frame) error) error {
	for {
		f, err := r.frames.next(maxItemFrame)
		switch {
		case err != nil:
			return err
		case f.kind != r.layout:
			return r.frames.finish(f, nil)
		case f.items == 0 || f.items > f.size:
			return f.damaged("is malformed")
		}
		if err := take(f); err != nil {
			return err
		}
	}
}
