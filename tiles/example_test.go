package tiles_test

import (
	"context"
	"fmt"
	"log"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/tiles"
)

// A blinker on the left edge of a torus reaches round to the right edge.
func Example() {
	grid, err := bitgrid.New(8, 8)
	if err != nil {
		log.Fatal(err)
	}
	for y := 1; y <= 3; y++ {
		grid.Set(0, y, true)
	}
	e, err := tiles.New(grid, engine.Config{Board: board.Board{Kind: board.Torus, Width: 8, Height: 8}})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := e.Step(context.Background(), 1); err != nil {
		log.Fatal(err)
	}
	for x, y := range board.Points(e.Cells(), board.Everywhere()) {
		fmt.Println(x, y)
	}
	// Output:
	// 0 2
	// 1 2
	// 7 2
}

// With noise, a dead board comes to life. The seed alone decides how.
func Example_chance() {
	config := engine.Config{
		Board:  board.Board{Kind: board.Torus, Width: 1000, Height: 1000},
		Chance: engine.Chance{Noise: 0.25, Seed: 1},
	}
	e, err := tiles.New(new(board.List), config)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := e.Step(context.Background(), 1); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", float64(e.Cells().Population().Int64())/1e6)
	// Output: 0.25
}
