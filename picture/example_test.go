package picture_test

import (
	"bytes"
	"context"
	"fmt"
	"image/gif"
	"image/png"
	"log"

	life "github.com/life-torus/life-torus"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/pattern"
	"github.com/life-torus/life-torus/picture"
)

func ExampleWritePNG() {
	soup, err := life.Soup(40, 30, 0.3, 1)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	opts := picture.Options{Scale: picture.Scale{Pixels: 10}, Grid: true, Light: true}
	if err := picture.WritePNG(&file, soup, opts); err != nil {
		log.Fatal(err)
	}
	size, _ := png.DecodeConfig(&file)
	fmt.Println(size.Width, size.Height)
	// Output: 401 301
}

func ExampleGIF() {
	soup, err := life.Soup(40, 30, 0.3, 1)
	if err != nil {
		log.Fatal(err)
	}
	world, err := life.New(soup, life.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	animation, err := picture.NewGIF(&file, soup.Board, board.Rect{}, picture.Options{Label: true})
	if err != nil {
		log.Fatal(err)
	}
	for range 10 {
		if err := animation.Add(world.View()); err != nil {
			log.Fatal(err)
		}
		if err := world.Step(context.Background(), 5); err != nil {
			log.Fatal(err)
		}
	}
	if err := animation.Close(); err != nil {
		log.Fatal(err)
	}
	written, _ := gif.DecodeAll(&file)
	fmt.Println(len(written.Image), "frames")
	// Output: 10 frames
}

func ExampleWriteLoop() {
	glider, _, err := pattern.Open("glider", pattern.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	world, err := life.New(glider, life.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	loop := picture.Loop{Period: 4, DX: 1, DY: 1}
	err = picture.WriteLoop(context.Background(), &file, world, loop, picture.Options{Grid: true, FPS: 4})
	if err != nil {
		log.Fatal(err)
	}
	written, _ := gif.DecodeAll(&file)
	fmt.Println(len(written.Image), "frames")
	// Output: 4 frames
}

func ExampleWriteDiff() {
	a, _ := life.Soup(20, 20, 0.3, 1)
	b, _ := life.Soup(20, 20, 0.3, 2)
	var file bytes.Buffer
	if err := picture.WriteDiff(&file, a, b, picture.Options{}); err != nil {
		log.Fatal(err)
	}
	size, _ := png.DecodeConfig(&file)
	fmt.Println(size.Width, "pixels wide")
	// Output: 640 pixels wide
}
