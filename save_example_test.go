package life_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	life "github.com/life-torus/life-torus"
)

func ExampleSave() {
	folder, err := os.MkdirTemp("", "life")
	if err != nil {
		log.Fatal(err)
	}
	path := filepath.Join(folder, "soup.rle.gz")

	soup, _ := life.Soup(64, 48, 0.5, 1)
	if err := life.Save(path, soup); err != nil {
		log.Fatal(err)
	}
	loaded, err := life.Load(path)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.Board, loaded.Cells.Population().Cmp(soup.Cells.Population()) == 0)
	_ = os.RemoveAll(folder)
	// Output: torus:64x48 true
}
