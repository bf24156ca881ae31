package capi

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/census"
	"github.com/life-torus/life-torus/internal/study/boards"
	"github.com/life-torus/life-torus/pattern"
)

// manyArguments describe patterns for the infinite board: the arrays in the call's
// input, or else those of Items.
type manyArguments struct {
	source
	Items []struct {
		Path, Content []byte // one of the two
		Single        bool   // it may not list several
	}
	N int64
}

// studyEach hands the patterns to one of census's functions, and its answers to use.
func studyEach[T any](c *call, a manyArguments,
	study func(context.Context, iter.Seq[*pattern.Pattern], census.Options) iter.Seq2[T, error], use func(T) error,
) error {
	opts, err := a.readOptions(c)
	if err != nil {
		return err
	}
	var unread error
	patterns := func(yield func(*pattern.Pattern) bool) { unread = a.readItems(opts, yield) }
	if a.Kind == "array" {
		if a.Width < 1 || a.Height < 1 {
			return fmt.Errorf("a board is at least 1x1, not %dx%d", a.Width, a.Height)
		}
		patterns = a.arrays(c, opts)
	}
	for answer, err := range study(c.ctx, patterns, census.Options{Generations: a.N, World: a.Options.life()}) {
		if err == nil {
			err = use(answer)
		}
		if err != nil {
			return err
		}
	}
	return unread
}

func (a manyArguments) arrays(c *call, opts pattern.ReadOptions) iter.Seq[*pattern.Pattern] {
	return func(yield func(*pattern.Pattern) bool) {
		for bytes := range slices.Chunk(c.input, int(a.Width*a.Height)) {
			p := &pattern.Pattern{Cells: a.arrayCells(bytes, opts)}
			if opts.Rule != nil {
				p.Rule = *opts.Rule
			}
			if !yield(p) {
				return
			}
		}
	}
}

func (a manyArguments) readItems(opts pattern.ReadOptions, yield func(*pattern.Pattern) bool) error {
	opts.Board = new(board.Board)
	opts.Name = "the text"
	for i, item := range a.Items {
		each, several := yield, false
		if item.Single {
			each = func(*pattern.Pattern) bool {
				several = true
				return false
			}
		}
		var only *pattern.Pattern
		var err error
		if item.Path != nil {
			only, _, err = boards.PatternsAt(string(item.Path), opts, each)
		} else {
			only, _, err = boards.Patterns(bytes.NewReader(item.Content), opts, each)
		}
		switch {
		case several:
			return fmt.Errorf("pattern %d is a file of many; give it alone, and not in a list", i)
		case err != nil && item.Single:
			return fmt.Errorf("pattern %d: %w", i, err)
		case err != nil || only == nil || !yield(only):
			return err
		}
	}
	return nil
}

func identifyMany(c *call, a manyArguments) ([]*census.Identity, error) {
	all := []*census.Identity{}
	err := studyEach(c, a, census.IdentifyEach, func(id *census.Identity) error {
		all = append(all, id)
		return nil
	})
	return all, err
}

func takeMany(c *call, a manyArguments) ([]*census.Census, error) {
	all := []*census.Census{}
	err := studyEach(c, a, census.TakeEach, func(taken *census.Census) error {
		taken.Ash, taken.Remains = nil, nil
		all = append(all, taken)
		return nil
	})
	return all, err
}

// objectKinds are the objects that the rows of countMany refer to.
type objectKinds struct {
	Apgcodes []string `json:"apgcodes"`
	Names    []string `json:"names"`
}

// countMany passes back rows of three int64: a pattern, a kind of object, and its count there.
func countMany(c *call, a manyArguments) (objectKinds, error) {
	kinds, kindOf := objectKinds{[]string{}, []string{}}, map[string]int64{}
	var index int64
	err := studyEach(c, a, census.CountEach, func(objects []census.Object) error {
		rows := make([]int64, 0, 3*len(objects))
		for _, o := range objects {
			if _, known := kindOf[o.Apgcode]; !known {
				kindOf[o.Apgcode] = int64(len(kindOf))
				kinds.Apgcodes = append(kinds.Apgcodes, o.Apgcode)
				kinds.Names = append(kinds.Names, o.Name)
			}
			rows = append(rows, index, kindOf[o.Apgcode], o.Count)
		}
		index++
		_, err := c.Write(bytesOf(rows))
		return err
	})
	return kinds, err
}
