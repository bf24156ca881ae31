package pattern_test

import (
	"fmt"
	"log"
	"os"
	"strings"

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
