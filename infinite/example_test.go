package infinite_test

import (
	"context"
	"fmt"
	"log"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/infinite"
)

func ExampleEngine_Edit() {
	e, err := infinite.New(new(board.List), engine.Config{Board: board.Board{Kind: board.Tube, Height: 5}})
	if err != nil {
		log.Fatal(err)
	}
	blinker := board.NewList([]board.Word{{Bits: 0b111}})
	if err := e.Edit(blinker.Bounds(), blinker, board.Or); err != nil {
		log.Fatal(err)
	}
	if _, err := e.Step(context.Background(), 1); err != nil {
		log.Fatal(err)
	}
	for x, y := range board.Points(e.Cells(), board.Everywhere()) {
		fmt.Println(x, y)
	}
	// Output:
	// 1 0
	// 1 1
	// 1 4
}

// Two blinkers cost the same however far apart they lie.
func Example() {
	var words []board.Word
	for x := range int64(3) {
		words = append(words, board.Cell(x, 0), board.Cell(x-1e15, 1e15))
	}
	e, err := infinite.New(board.NewList(words), engine.Config{})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := e.Step(context.Background(), 1_000_001); err != nil {
		log.Fatal(err)
	}
	for x, y := range board.Points(e.Cells(), board.Everywhere()) {
		fmt.Println(x, y)
	}
	// Output:
	// 1 -1
	// 1 0
	// 1 1
	// -999999999999999 999999999999999
	// -999999999999999 1000000000000000
	// -999999999999999 1000000000000001
}
