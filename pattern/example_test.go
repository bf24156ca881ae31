package pattern_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/pattern"
)

func Example() {
	p, format, err := pattern.Read(strings.NewReader("3\r\n4\r\n-X--\r\n--x-\r\nXXX-"), pattern.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(format, p.Board, p.Cells.Population())
	if err := pattern.Write(os.Stdout, p, pattern.Grid); err != nil {
		log.Fatal(err)
	}
	// Output:
	// grid torus:4x3 5
	// 3
	// 4
	// -X--
	// --X-
	// XXX-
}

func ExampleOpen() {
	p, _, err := pattern.Open("glider", pattern.ReadOptions{}) // or a path, or an apgcode
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Name, "by", p.Author, "has", p.Cells.Population(), "cells")
	// Output: Glider by Richard Guy has 5 cells
}

func ExampleClassics() {
	for _, c := range pattern.Classics() {
		if c.Year >= 2015 {
			fmt.Printf("%s (%s): %s, %d\n", c.Name, c.Description, c.Discoverer, c.Year)
		}
	}
	// Output:
	// copperhead (spaceship, c/10): zdr, 2016
	// simkin-gun (gun, period 120): Michael Simkin, 2015
}

func ExamplePattern_Diff() {
	wanted, _, err := pattern.Read(strings.NewReader("2\n3\n-X-\nXX-\n"), pattern.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	handedIn, _, err := pattern.Read(strings.NewReader("0,1,0\n1,0,0\n"), pattern.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	difference, err := wanted.Diff(handedIn)
	if err != nil {
		log.Fatal(err)
	}
	for x, y := range board.Points(difference.Cells, board.Everywhere()) {
		fmt.Println("they differ at", x, y)
	}
	// Output: they differ at 1 1
}

func ExamplePattern_Paste() {
	blinker, _, err := pattern.Open("blinker", pattern.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	empty := &pattern.Pattern{Board: board.Board{Kind: board.Torus, Width: 5, Height: 2}}
	p, err := empty.Paste(blinker, 3, 1)
	if err != nil {
		log.Fatal(err)
	}
	if err := pattern.Write(os.Stdout, p, pattern.Matrix); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0 0 0 0 0
	// 1 0 0 1 1
}

func ExamplePattern_Rotate() {
	glider, _, err := pattern.Read(strings.NewReader("bo$2bo$3o!"), pattern.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	turned, err := glider.Rotate(1)
	if err != nil {
		log.Fatal(err)
	}
	if err := pattern.Write(os.Stdout, turned, pattern.Grid); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 3
	// 3
	// X--
	// X-X
	// XX-
}

// A glider and its mirror image, side by side, and the first cut out again.
func ExamplePattern_Combine() {
	must := func(p *pattern.Pattern, err error) *pattern.Pattern {
		if err != nil {
			log.Fatal(err)
		}
		return p
	}
	glider, _, err := pattern.Read(strings.NewReader("bo$2bo$3o!"), pattern.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	mirrored := must(must(glider.FlipX()).Shift(6, 0))
	both := must(glider.Combine(mirrored, board.Or))
	if err := pattern.Write(os.Stdout, both, pattern.Grid); err != nil {
		log.Fatal(err)
	}
	fmt.Println(must(both.Crop(board.Rect{MaxX: 3, MaxY: 3})).Equal(glider))
	// Output:
	// 3
	// 9
	// -X-----X-
	// --X---X--
	// XXX---XXX
	// true
}
