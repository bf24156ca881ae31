package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/player"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/rule"
)

const (
	maxStroke = 1 << 14  // cells in one message
	maxClip   = 64 << 20 // bytes that pasted cells may take
)

// number is a coordinate or a generation. It travels as a string, since a number of
// JavaScript's has only 53 bits.
type number int64

func (n number) MarshalText() ([]byte, error) { return strconv.AppendInt(nil, int64(n), 10), nil }

func (n *number) UnmarshalText(text []byte) error {
	value, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil || value < -board.Limit || value > board.Limit {
		return fmt.Errorf("%.30q is not a whole number within 2^62 of 0", text)
	}
	*n = number(value)
	return nil
}

type point struct {
	X number `json:"x"`
	Y number `json:"y"`
}

func (p point) cell() player.Cell { return player.Cell{X: int64(p.X), Y: int64(p.Y)} }

type rect struct {
	MinX number `json:"minX"`
	MinY number `json:"minY"`
	MaxX number `json:"maxX"`
	MaxY number `json:"maxY"`
}

func rectOf(r board.Rect) rect {
	return rect{number(r.MinX), number(r.MinY), number(r.MaxX), number(r.MaxY)}
}

// cells returns the valid coordinates in r.
func (r rect) cells() board.Rect {
	asked := board.Rect{MinX: int64(r.MinX), MinY: int64(r.MinY), MaxX: int64(r.MaxX), MaxY: int64(r.MaxY)}
	return asked.Intersect(board.Everywhere())
}

// message is a command or a question. Each uses a few of the fields, as Command and
// Question in page/protocol.js list.
type message struct {
	ID   int64
	Type string

	Camera camera
	Speed  player.Speed
	Rect   rect
	At     point
	Cells  []point
	State  uint8
	Stroke player.Stroke
	By     point
	Turn   player.Turn
	Name   string // of a classic pattern, or for a download

	// What people type is parsed as on the command line.
	Text, Rule, Board, Size, Density, Seed string

	Format             string
	Frames, Every      string
	Grid, Label, Light bool
	Selection          bool // only that is downloaded
}

func decode(data []byte) (message, error) {
	var m message
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&m); err != nil {
		return m, fmt.Errorf("the server cannot read the page's message: %w", err)
	}
	return m, nil
}

// plainCommands are those that take nothing from their message.
var plainCommands = map[string]player.Command{
	"play": player.Play{}, "pause": player.Pause{}, "toggle": player.Toggle{},
	"step": player.Step{}, "back": player.Back{}, "restart": player.Restart{},
	"faster": player.Faster{}, "slower": player.Slower{},
	"undo": player.Undo{}, "redo": player.Redo{},
	"selectAll": player.SelectAll{}, "clear": player.Clear{}, "empty": player.Empty{},
}

// command returns what m asks of the player, on behalf of a watcher. A command that
// copies cells leaves them in copied.
func (m *message) command(w *player.Watcher, copied *string) (player.Command, error) {
	if command, ok := plainCommands[m.Type]; ok {
		return command, nil
	}
	switch m.Type {
	case "aim":
		return w.Aim(m.Camera), m.Camera.validate()
	case "seek":
		return player.ParseSeek(m.Text)
	case "speed":
		return m.Speed, nil
	case "draw":
		return m.draw()
	case "flip":
		return player.Flip{At: m.At.cell(), State: m.State}, nil
	case "select":
		return player.Select(m.Rect.cells()), nil
	case "copy":
		return player.Inspect(copier(copied)), nil
	case "cut":
		return player.Cut(copier(copied)), nil
	case "scatter":
		return player.Scatter{Density: 0.5, Seed: rand.Uint64()}, nil
	case "move":
		return player.Move{Turn: m.Turn, DX: int64(m.By.X), DY: int64(m.By.Y)}, nil
	case "paste":
		clip, err := m.clip()
		if err != nil {
			return nil, err
		}
		r, middle := cellset.Extent(clip), m.At.cell()
		corner := player.Cell{X: middle.X - r.Width()/2, Y: middle.Y - r.Height()/2}
		return player.Paste{Cells: clip, To: corner}, nil
	case "classic":
		p, err := classic(m.Name)
		return player.Open{Pattern: p}, err
	}
	return nil, fmt.Errorf("the server knows no command %.30q", m.Type)
}

func (m *message) draw() (player.Command, error) {
	if len(m.Cells) > maxStroke {
		return nil, fmt.Errorf("a message may draw %d cells, not %d", maxStroke, len(m.Cells))
	}
	d := player.Draw{State: m.State, Stroke: m.Stroke}
	for _, p := range m.Cells {
		d.Cells = append(d.Cells, p.cell())
	}
	return d, nil
}

// classic returns a pattern by its name. pattern.Open would take the name for a path.
func classic(name string) (*pattern.Pattern, error) {
	for _, c := range pattern.Classics() {
		if c.Name == name {
			return c.Pattern()
		}
	}
	return nil, fmt.Errorf("there is no pattern named %.30q", name)
}

// clip returns the cells that m pastes, by name or as text, once they are turned.
func (m *message) clip() (_ board.Cells, err error) {
	var p *pattern.Pattern
	if m.Name != "" {
		p, err = classic(m.Name)
	} else {
		p, err = readPasted(m.Text)
		if doubt, ok := errors.AsType[*pattern.DoubtError](err); ok {
			err = fmt.Errorf("%w; to say how to read it, save it as a file and open that", doubt.Err)
		}
	}
	if err != nil {
		return nil, err
	}
	if cellset.Extent(p.Cells).Empty() {
		return nil, errors.New("the pasted text has no live cells")
	}
	return m.Turn.Of(p.Cells)
}

// readPasted reads cells. Their rule only tells marks from live cells, so it need not be one that can be found.
func readPasted(text string) (*pattern.Pattern, error) {
	opts := pattern.ReadOptions{Name: "the pasted text", MaxMemory: maxClip}
	p, _, err := pattern.Read(strings.NewReader(text), opts)
	if _, doubt := errors.AsType[*pattern.DoubtError](err); err == nil || doubt {
		return p, err
	}
	everyState, err := rule.Parse("B3/S23/C256")
	if err == nil {
		opts.Rule = &everyState
		p, _, err = pattern.Read(strings.NewReader(text), opts)
	}
	return p, err
}

// field parses what was typed, and names the field in an error.
func field[T any](name, text string, parse func(string) (T, error)) (T, error) {
	value, err := parse(strings.TrimSpace(text))
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return value, err
}

// mostCopied live cells of a soup or its ash make RLE that can be pasted again.
const mostCopied = maxMessage / 4

// copier returns a function that leaves the selected cells in text, as RLE.
func copier(text *string) func(player.View) error {
	return func(view player.View) error {
		p, err := view.Selected()
		if err != nil {
			return err
		}
		switch population := cellset.Occupied(p.Cells).Population(); {
		case population.Sign() == 0:
			return errors.New("there are no live cells to copy")
		case population.Cmp(big.NewInt(mostCopied)) > 0:
			return fmt.Errorf("the clipboard takes %d live cells, not %d; download them instead",
				mostCopied, population)
		}
		r := cellset.Extent(p.Cells)
		p, err = (&pattern.Pattern{Cells: p.Cells, Rule: p.Rule}).Shift(-r.MinX, -r.MinY)
		if err != nil {
			return err
		}
		var rle strings.Builder
		err = pattern.Write(&rle, p, pattern.RLE)
		*text = rle.String()
		return err
	}
}
