package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/app/player"
	"github.com/life-torus/life-torus/internal/format/flagval"
	"github.com/life-torus/life-torus/internal/sys/memory"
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

	Camera    camera
	Speed     player.Speed
	Rect      rect
	At        point
	Cells     []point
	Alive     bool
	Continues bool
	Turn      player.Turn
	Name      string // of a classic pattern

	// What people type is parsed as on the command line.
	Text, Rule, Board, Size, Density, Seed string

	Format             string
	Frames, Every      string
	Grid, Label, Light bool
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

// command returns what m asks of the player, on behalf of a watcher.
func (m *message) command(w *player.Watcher) (player.Command, error) {
	switch m.Type {
	case "aim":
		return w.Aim(m.Camera), m.Camera.validate()
	case "play":
		return player.Play{}, nil
	case "pause":
		return player.Pause{}, nil
	case "toggle":
		return player.Toggle{}, nil
	case "step":
		return player.Step{}, nil
	case "back":
		return player.Back{}, nil
	case "restart":
		return player.Restart{}, nil
	case "seek":
		return player.ParseSeek(m.Text)
	case "speed":
		return m.Speed, nil
	case "faster":
		return player.Faster{}, nil
	case "slower":
		return player.Slower{}, nil
	case "undo":
		return player.Undo{}, nil
	case "redo":
		return player.Redo{}, nil
	case "draw":
		return m.draw()
	case "flip":
		return player.Flip(m.At.cell()), nil
	case "clear":
		return player.Clear(m.Rect.cells()), nil
	case "scatter":
		return player.Scatter{Rect: m.Rect.cells(), Density: 0.5, Seed: rand.Uint64()}, nil
	case "move":
		return player.Move{Rect: m.Rect.cells(), Turn: m.Turn, To: m.At.cell()}, nil
	case "paste":
		clip, err := m.clip()
		if err != nil {
			return nil, err
		}
		return player.Paste{Cells: clip.Cells, To: m.At.cell()}, nil
	case "classic":
		p, err := classic(m.Name)
		return player.Open{Pattern: p}, err
	case "empty":
		return player.Empty{}, nil
	case "soup":
		p, err := m.soup()
		return player.Open{Pattern: p}, err
	case "configure":
		return m.configure()
	}
	return nil, fmt.Errorf("the server knows no command %.30q", m.Type)
}

func (m *message) draw() (player.Command, error) {
	if len(m.Cells) > maxStroke {
		return nil, fmt.Errorf("a message may draw %d cells, not %d", maxStroke, len(m.Cells))
	}
	d := player.Draw{Alive: m.Alive, Continues: m.Continues}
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
func (m *message) clip() (p *pattern.Pattern, err error) {
	if m.Name != "" {
		p, err = classic(m.Name)
	} else {
		// The text's own rule does not matter, so it need not be one that can be run.
		opts := pattern.ReadOptions{Name: "the pasted text", MaxMemory: maxClip, Rule: new(rule.Rule)}
		p, _, err = pattern.Read(strings.NewReader(m.Text), opts)
	}
	if err != nil {
		return nil, err
	}
	if p.Cells.Bounds().Empty() {
		return nil, errors.New("the pasted text has no live cells")
	}
	return m.Turn.Of(&pattern.Pattern{Cells: p.Cells})
}

// field parses what was typed, and names the field in an error.
func field[T any](name, text string, parse func(string) (T, error)) (T, error) {
	value, err := parse(strings.TrimSpace(text))
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return value, err
}

func (m *message) soup() (*pattern.Pattern, error) {
	size, sizeErr := field("size", m.Size, flagval.ParseSize)
	density, densityErr := field("density", m.Density, flagval.Density)
	seed, seedErr := field("seed", m.Seed, flagval.Seed)
	r, _, ruleErr := pattern.ParseRule(m.Rule)
	if err := errors.Join(sizeErr, densityErr, seedErr, ruleErr); err != nil {
		return nil, err
	}
	// However thin a soup is, making it costs its whole area.
	if err := memory.CheckGrid(size.Width, size.Height, 0); err != nil {
		return nil, err
	}
	p, err := life.Soup(int(size.Width), int(size.Height), density, seed)
	if err != nil {
		return nil, err
	}
	p.Rule = r
	p.Name = fmt.Sprintf("Soup %d", seed)
	return p, nil
}

func (m *message) configure() (player.Command, error) {
	r, b, err := pattern.ParseRule(strings.TrimSpace(m.Rule))
	if err == nil && b.Kind == board.Infinite { // else the rule names a board, as Golly's do
		b, err = field("board", m.Board, flagval.Board)
	}
	return player.Configure{Rule: r, Board: b}, err
}
