package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"strings"
	"time"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/app/player"
	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/sys/memory"
	"github.com/life-torus/life-torus/pattern"
)

// answer serves a question whose answer is JSON.
func answer[T any](ask func(context.Context, *message) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		m, err := readMessage(w, r)
		if err != nil {
			refuse(w, err)
			return
		}
		result, err := ask(r.Context(), m)
		if err != nil {
			refuse(w, err)
			return
		}
		writeJSON(w, result)
	}
}

func readMessage(w http.ResponseWriter, r *http.Request) (*message, error) {
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxMessage))
	if err != nil {
		return nil, err
	}
	m, err := decode(data)
	return &m, err
}

func writeJSON[T any](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // it fails only if the page has gone
}

// refuse answers with err, in words that the page shows.
func refuse(w http.ResponseWriter, err error) {
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		text := "that is too large: the limit is " + memory.Format(float64(large.Limit))
		http.Error(w, text, http.StatusRequestEntityTooLarge)
		return
	}
	http.Error(w, err.Error(), http.StatusUnprocessableEntity)
}

// bounds tells where the live cells are.
func (s *Server) bounds(ctx context.Context, _ *message) (rect, error) {
	found := make(chan board.Rect, 1)
	err := s.player.Do(ctx, player.Inspect(func(view *pattern.Pattern) error {
		found <- view.Cells.Bounds()
		return nil
	}))
	if err != nil {
		return rect{}, err
	}
	return rectOf(<-found), nil
}

// ship finds one to follow.
func (s *Server) ship(ctx context.Context, m *message) (ship, error) {
	found, err := s.player.FindShip(ctx, m.Rect.cells(), m.At.cell())
	return ship{
		Name: found.Name, Generation: number(found.Generation),
		Centre: point{number(found.Centre.X), number(found.Centre.Y)},
		Period: number(found.Period), DX: number(found.DX), DY: number(found.DY),
	}, err
}

// take returns a lasting copy of the cells in r, or of the whole board if r is empty,
// and the revision that it is of.
func (s *Server) take(ctx context.Context, r board.Rect) (*pattern.Pattern, int64, error) {
	var p *pattern.Pattern
	var revision int64
	err := s.player.Do(ctx, player.Inspect(func(view *pattern.Pattern) (err error) {
		revision = s.player.Revision()
		if !r.Empty() {
			p, err = player.Lift(view, r)
			return err
		}
		p = view
		p.Cells, err = cellset.Copy(view.Cells, memory.Limit(s.engine.MaxMemory))
		return err
	}))
	if err != nil {
		return nil, 0, err
	}
	return p, revision, nil
}

// mostCopied live cells of a soup or its ash make RLE that can be pasted again.
const mostCopied = maxMessage / 4

// copyText returns a selection as RLE.
func (s *Server) copyText(ctx context.Context, m *message) (string, error) {
	p, _, err := s.take(ctx, m.Rect.cells())
	if err != nil {
		return "", err
	}
	switch population := p.Cells.Population(); {
	case population.Sign() == 0:
		return "", errors.New("there are no live cells to copy")
	case population.Cmp(big.NewInt(mostCopied)) > 0:
		return "", fmt.Errorf("the clipboard takes %d live cells, not %d; download them instead",
			mostCopied, population)
	}
	r := p.Cells.Bounds()
	p, err = (&pattern.Pattern{Cells: p.Cells, Rule: p.Rule}).Shift(-r.MinX, -r.MinY)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = pattern.Write(&text, p, pattern.RLE)
	return text.String(), err
}

// selection says what some cells are.
type selection struct {
	Population string           `json:"population"`
	Identity   *census.Identity `json:"identity"` // nil if that is not found in a moment
}

func (s *Server) identify(ctx context.Context, m *message) (selection, error) {
	const mostCells, generations, patience = 100_000, 10_000, time.Second
	p, _, err := s.take(ctx, m.Rect.cells())
	if err != nil {
		return selection{}, err
	}
	population := p.Cells.Population()
	found := selection{Population: population.String()}
	if population.Cmp(big.NewInt(mostCells)) <= 0 {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		opts := census.Options{Generations: generations, World: s.engine}
		if id, err := census.Identify(ctx, p, opts); err == nil {
			found.Identity = id
		}
	}
	return found, nil
}

// illustratedCensus has a picture for each of the commonest objects.
type illustratedCensus struct {
	Census   *census.Census     `json:"census"`
	Pictures map[string]preview `json:"pictures"` // by apgcode
}

// census runs a copy of the board to ash, and counts the objects there.
func (s *Server) census(ctx context.Context, _ *message) (illustratedCensus, error) {
	const mostPictures = 200
	p, _, err := s.take(ctx, board.Rect{})
	if err != nil {
		return illustratedCensus{}, err
	}
	c, err := census.Take(ctx, p, census.Options{World: s.engine})
	if err != nil {
		return illustratedCensus{}, err
	}
	pictures := map[string]preview{}
	for _, object := range c.Objects[:min(len(c.Objects), mostPictures)] {
		opts := pattern.ReadOptions{Format: pattern.Apgcode}
		// An object too large to name has a code that spells no cells.
		if p, _, err := pattern.Read(strings.NewReader(object.Apgcode), opts); err == nil {
			pictures[object.Apgcode] = previewOf(p.Cells, thumbnailSide)
		}
	}
	return illustratedCensus{c, pictures}, nil
}
