package life_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/pattern"
)

func worldNamed(name string) *life.World {
	p, _, err := pattern.Open(name, pattern.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	world, err := life.New(p, life.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return world
}

func ExampleWorld_Trajectory() {
	world := worldNamed("r-pentomino")
	for p, err := range world.Trajectory(context.Background(), 1103, 500) {
		if err != nil {
			log.Fatal(err)
		}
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
	if err != nil {
		log.Fatal(err)
	}
	err = worldNamed("glider").SaveTrajectory(context.Background(), filepath.Join(folder, "gen%02d.rle"), 10, 4)
	if err != nil {
		log.Fatal(err)
	}
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		fmt.Println(file.Name())
	}
	_ = os.RemoveAll(folder)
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
