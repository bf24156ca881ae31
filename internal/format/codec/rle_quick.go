package codec

import (
	"math/bits"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
)

// quickRuns is the fast path. It reads runs with counts of one digit or none, as far as they
// go on the line and stay on the board. In a soup those are nearly all.
func (r *runReader) quickRuns() error {
	buf, edge := r.Peek(1), r.live.Board().Rect()
	if !edge.Contains(r.x, r.y) {
		return nil
	}
	// Two bytes make at most nine cells, and so does one at the very end.
	if room := (edge.MaxX - r.x) / 9; room < int64(len(buf)) {
		buf = buf[:room]
	}
	if r.hasStateLetters {
		return r.shortStateRuns(buf)
	}
	return r.shortRuns(buf)
}

// shortRunLength is the length of a run that starts with a byte, if it is b, o
// or a digit from 1.
var shortRunLength = [256]uint8{'b': 1, 'o': 1, '1': 1, '2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9}

// shortRunFill is what a run's letter fills its cells with, plus one: 0 is no such letter.
var shortRunFill = [256]uint16{'b': 0x000 + 1, 'o': 0x1ff + 1}

// shortRuns reads runs of b and o. A branch on either the count or the letter would be
// mispredicted half the time.
func (r *runReader) shortRuns(buf []byte) error {
	word := board.Word{X: r.x &^ 63, Y: r.y}
	i, used := 0, uint(r.x&63)
	for i+1 < len(buf) {
		counted := int(^buf[i] >> 6 & 1) // digits lack the bit that letters have
		n, fill := uint(shortRunLength[buf[i]]), uint64(shortRunFill[buf[i+counted]])
		if n == 0 || fill == 0 {
			break
		}
		i += 1 + counted
		cells := (fill - 1) & (1<<(n&63) - 1)
		word.Bits |= cells << (used & 63)
		used += n
		if used >= 64 {
			if err := r.live.AddWord(word, 0); err != nil {
				return err
			}
			used -= 64
			word.X += 64
			word.Bits = cells >> ((n - used) & 63)
		}
	}
	r.Skip(i)
	r.x = word.X + int64(used)
	return r.live.AddWord(word, 0)
}

// shortStateRuns reads runs of states.
func (r *runReader) shortStateRuns(buf []byte) error {
	var planes [cellset.MaxPlanes]uint64 // of the word that r.x is in
	used := planes[:bits.Len(uint(r.states-1))]
	flush := func() error {
		for bit, cells := range used {
			if err := r.live.AddWord(board.Word{X: r.x &^ 63, Y: r.y, Bits: cells}, bit); err != nil {
				return err
			}
			used[bit] = 0
		}
		return nil
	}
	i := 0
	for i+1 < len(buf) {
		counted := 0
		if buf[i]-'1' < 9 {
			counted = 1
		}
		n := int64(max(shortRunLength[buf[i]], 1))
		state, size := spelledState(buf[i+counted:])
		if size == 0 || state >= r.states || r.x&63+n > 64 {
			break
		}
		i += counted + size
		cells := (uint64(1)<<(n&63) - 1) << (r.x & 63)
		for bit := range used {
			used[bit] |= cells & -uint64(state>>(bit&7)&1)
		}
		if r.x&63+n == 64 {
			if err := flush(); err != nil {
				return err
			}
		}
		r.x += n
	}
	r.Skip(i)
	return flush()
}
