package life_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/pattern"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func emptyTorus(width, height int64) *life.World {
	torus := board.Board{Kind: board.Torus, Width: width, Height: height}
	world, err := life.New(&pattern.Pattern{Board: torus}, life.Options{})
	check(err)
	return world
}

func worldNamed(name string) *life.World {
	p, err := life.Load(name)
	check(err)
	world, err := life.New(p, life.Options{})
	check(err)
	return world
}

// Three cells in a row are a blinker.
func ExampleWorld_Set() {
	world := emptyTorus(10, 10)
	defer world.Close()
	for x := range int64(3) {
		check(world.Set(4+x, 5, true))
	}
	check(world.Step(context.Background(), 1))
	fmt.Println(world.Get(4, 5), world.Get(5, 4))
	// Output: false true
}

// HashLife holds a square of any size in a few nodes.
func ExampleWorld_Fill() {
	world, err := life.New(&pattern.Pattern{}, life.Options{Engine: "hashlife"})
	check(err)
	check(world.Fill(board.Rect{MaxX: 1e9, MaxY: 1e9}))
	check(world.Clear(board.Rect{MinX: 1, MinY: 1, MaxX: 1e9 - 1, MaxY: 1e9 - 1}))
	fmt.Println(world.Cells().Population())
	// Output: 3999999996
}

func ExampleWorld_Paste() {
	world := emptyTorus(100, 100)
	glider, err := life.Load("glider")
	check(err)
	glider, err = glider.Shift(40, 60)
	check(err)
	check(world.Paste(glider.Cells.Bounds(), glider.Cells, board.Or))
	fmt.Println(world.Cells().Bounds())
	// Output: {40 60 43 63}
}

// The lowest bit of a row is its leftmost cell.
func ExampleWorld_WriteRows() {
	world := emptyTorus(10, 10)
	region, rows := board.Rect{MinX: 2, MinY: 2, MaxX: 5, MaxY: 5}, []uint64{0, 0b111, 0}
	check(world.WriteRows(region, rows))
	check(world.Step(context.Background(), 1))
	check(world.ReadRows(region, rows))
	fmt.Printf("%03b\n", rows)
	// Output: [010 010 010]
}

// Stepping a clone leaves the original alone.
func ExampleWorld_Clone() {
	world := worldNamed("diehard")
	clone, err := world.Clone()
	check(err)
	check(clone.Step(context.Background(), 130))
	fmt.Println(world.Cells().Population(), clone.Cells().Population())
	// Output: 7 0
}

// A glider takes 4 generations for each of a torus's 8 columns.
func ExampleWorld_Settle() {
	glider, err := life.Load("glider")
	check(err)
	glider, err = pattern.Place(glider, board.Board{Kind: board.Torus, Width: 8, Height: 8})
	check(err)
	world, err := life.New(glider, life.Options{})
	check(err)
	period, err := world.Settle(context.Background(), board.Limit)
	check(err)
	fmt.Println("settled at", world.Generation()-period, "with period", period)
	// Output: settled at 0 with period 32
}

func ExampleWorld_Trajectory() {
	world := worldNamed("r-pentomino")
	for p, err := range world.Trajectory(context.Background(), 1103, 500) {
		check(err)
		fmt.Println(p.Generation, p.Cells.Population())
	}
	// Output:
	// 0 5
	// 500 174
	// 1000 156
	// 1103 116
}

func ExampleWorld_SaveTrajectory() {
	folder, err := os.MkdirTemp("", "life")
	check(err)
	err = worldNamed("glider").SaveTrajectory(context.Background(), filepath.Join(folder, "gen%02d.rle"), 10, 4)
	check(err)
	files, err := os.ReadDir(folder)
	check(err)
	for _, file := range files {
		fmt.Println(file.Name())
	}
	check(os.RemoveAll(folder))
	// Output:
	// gen00.rle
	// gen04.rle
	// gen08.rle
	// gen10.rle
}

func ExampleWorld_Turnover() {
	births, deaths, err := worldNamed("blinker").Turnover(context.Background())
	fmt.Println(births, deaths, err)
	// Output: 2 2 <nil>
}

func ExampleSave() {
	folder, err := os.MkdirTemp("", "life")
	check(err)
	path := filepath.Join(folder, "soup.rle.gz")

	soup, err := life.Soup(64, 48, 0.5, 1)
	check(err)
	check(life.Save(path, soup))
	loaded, err := life.Load(path)
	check(err)
	fmt.Println(loaded.Board, loaded.Equal(soup))
	check(os.RemoveAll(folder))
	// Output: torus:64x48 true
}
