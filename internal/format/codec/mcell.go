package codec

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/format/collect"
	"github.com/life-torus/life-torus/internal/format/text"
)

// An MCell file, from Mirek's Cellebration, is keywords. Its #L lines are runs of
// dead cells (.), live ones (A) and row ends ($):
//
//	#MCell 4.20
//	#GAME Life
//	#RULE 23/3
//	#BOARD 20x20
//	#WRAP 1
//	#L .A$..A$3A
var mcellCodec = &Codec{Name: "mcell", read: readMCell}

const mcellMagic = "#MCell"

type mcellReader struct {
	*source
	live    *collect.Collector
	pattern Pattern
	game    comment
	rule    comment // the first #RULE, or else a #GOLLY before it
	golly   bool    // whether that is a #GOLLY
	size    size
	wraps   bool

	x, y, count int64 // of the next run
	prefix      int   // what its first letter adds to its state
}

func readMCell(s *source) (*Pattern, error) {
	if line, _ := s.Line(); !hasPrefixFold(line, mcellMagic) {
		return nil, s.Errorf("an MCell file starts with %s, not %s", mcellMagic, text.Quote(line))
	}
	r := mcellReader{source: s, live: s.collect(board.Board{})}
	for _, ok := s.SkipSpace(); ok && !s.skipTrailer(); _, ok = s.SkipSpace() {
		line, _ := s.PeekLine()
		if hasPrefixFold(line, mcellMagic) {
			s.noteSecondPattern()
			break
		}
		if err := r.readLine(line); err != nil {
			return nil, err
		}
	}
	if r.count > 0 {
		return nil, s.Errorf("the input ends in the middle of a run")
	}
	if err := r.checkGame(); err != nil {
		return nil, err
	}
	return r.place()
}

func (r *mcellReader) readLine(line []byte) error {
	if len(line) > 2 && hasPrefixFold(line, "#L") && text.IsBlank(line[2]) {
		line, _ = r.Line()
		if err := r.takeRuns(line[min(len(line), 2):]); err != nil {
			return r.Errorf("%w", err)
		}
		return nil
	}
	c, err := r.readComment()
	if err != nil {
		return err
	}
	keyword := strings.Fields(c.text + " .")[0]
	value := comment{strings.TrimSpace(strings.TrimPrefix(c.text, keyword)), c.line}
	switch strings.ToUpper(keyword) {
	case "#GAME":
		r.game = value
	case "#RULE", "#GOLLY":
		if r.rule.text == "" {
			r.rule = value
			r.golly = strings.EqualFold(keyword, "#GOLLY")
			return r.parseRule()
		}
	case "#WRAP":
		r.wraps = value.text != "0"
	case "#BOARD":
		var ok bool
		r.size, ok = parseSize([]byte(value.text))
		if !ok {
			return c.blame(fmt.Errorf("expected a size such as 80x60, found %s", text.Quote([]byte(value.text))))
		}
	case "#D":
		addMetadata(&r.pattern, c.text[len(keyword):])
	case "#DIV":
		if strings.Contains(value.text, "#SYSTEM,act=1") {
			return c.blame(unsupported("diversities (#DIV), which change cells as the pattern runs"))
		}
	default:
		if c.text[0] != '#' {
			return c.blame(fmt.Errorf("each line of an MCell file starts with #, not with %s",
				text.Quote([]byte(c.text))))
		}
	}
	return nil
}

// takeRuns takes the value of an #L line. A state that the rule lacks is a live cell's age.
func (r *mcellReader) takeRuns(runs []byte) error {
	const farthest = 1 << 40 // far beyond MCell's boards, and safe to add to
	for i, c := range runs {
		n := max(r.count, 1)
		switch {
		case max(r.x, r.y, r.count) > farthest:
			return fmt.Errorf("%w: the runs pass coordinate 2^40", board.ErrRange)
		case text.IsDigit(c):
			r.count = 10*r.count + int64(c-'0')
			continue
		case text.IsBlank(c):
			continue
		case 'a' <= c && c <= 'j':
			r.prefix = stateLetters * int(c-'a'+1)
			continue
		case c == '$':
			r.x = 0
			r.y += n
		case c == '.':
			r.x += n
		case 'A' <= c && c <= 'X':
			state := r.prefix + int(c-'A'+1)
			if state >= r.states || r.pattern.Rule.States() == 2 && !r.isOtherGame() {
				state = 1
			}
			if err := r.live.AddRun(collect.Run{X: r.x, Y: r.y, N: n}, uint8(state)); err != nil {
				return err
			}
			r.x += n
		default:
			return fmt.Errorf("runs are made of counts, . (dead), A (alive) and $ (next row), not %s",
				text.Quote(runs[i:]))
		}
		r.count = 0
		r.prefix = 0
	}
	return nil
}

func (r *mcellReader) parseRule() (err error) {
	p := &r.pattern
	if r.rule.text == "" {
		return nil
	}
	p.Rule, p.Board, err = r.source.parseRule(r.rule.text)
	if err == nil && p.Rule.States() > 2 && !r.live.Empty() {
		err = errors.New("a rule with more than two states must come before the cells")
	}
	return r.rule.blame(err)
}

// isOtherGame reports whether the rule's spelling may mean something else than it does to us.
func (r *mcellReader) isOtherGame() bool {
	known := []string{"", "life", "generations", "larger than life"}
	return !r.golly && !slices.Contains(known, strings.ToLower(r.game.text))
}

func (r *mcellReader) checkGame() error {
	lacksRule := r.rule.text == "" && r.game.text != "" && !strings.EqualFold(r.game.text, "Life")
	if r.opts.Rule == nil && (r.isOtherGame() || lacksRule) {
		return unsupported("rule %s of the game %s: MCell's games Life, Generations and Larger than Life are read",
			text.Quote([]byte(r.rule.text)), text.Quote([]byte(r.game.text)))
	}
	return nil
}

// place centres the cells on the file's board, as MCell and Golly do.
func (r *mcellReader) place() (*Pattern, error) {
	p := &r.pattern
	p.Cells = r.ofPlanes(r.live.Planes())
	if r.size.lines > 0 {
		p.Board = board.Board{Kind: board.Plane, Width: r.size.first, Height: r.size.second}
		if r.wraps {
			p.Board.Kind = board.Torus
		}
		live := cellset.Extent(p.Cells)
		p.Cells = cellset.Shifted(p.Cells, (p.Board.Width+1-live.Width())/2, (p.Board.Height+1-live.Height())/2)
	}
	return p, r.checkInside(p)
}
