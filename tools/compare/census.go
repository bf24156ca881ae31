//go:build unix

package main

import (
	"encoding/json"
	"path/filepath"
	"strconv"

	"github.com/life-torus/life-torus/internal/sys/pool"
)

// apgsearchSoups is how many apgsearch 5.2 was measured to search, on one core, in the
// time that bgolly takes over 20,000 generations of spiral.rle.
const apgsearchSoups = 20_000

func (b *bench) census() {
	const soups = 60_000
	search := "search --seed bench --stats --soups " + strconv.Itoa(soups)
	yardstick := b.golly("-q -q -m 20000", filepath.Join(b.corpus, "bench", "spiral.rle"))
	r := b.race(yardstick, b.ours(search+" -j 1"), b.ours(search+" -j 2"))
	agree("a search on one core and two", string(r[1].stdout), string(r[2].stdout))
	inYardstick := soups * r[0].seconds / r[1].seconds
	row("Soup search over apgsearch, one core", figure(inYardstick)+" soups in bgolly's "+figure(r[0].seconds)+" s",
		inYardstick/apgsearchSoups, atLeast(1.5, "×"))
	if pool.CPUs() > 1 {
		row("Soup search, two cores over one", versus(r[2].seconds, r[1].seconds),
			r[1].seconds/r[2].seconds, atLeast(1.9, "×"))
	}

	const torus = "--soup 4096x4096 --stats"
	r = b.race(b.ours("census "+torus), b.ours(torus+" --until-settled"))
	var taken, settled struct {
		Lifespan  json.Number `json:"lifespan"`
		SettledAt json.Number `json:"settled_at"`
	}
	must(json.Unmarshal(r[0].stdout, &taken))
	must(json.Unmarshal(r[1].stdout, &settled))
	agree("the lifespan of a torus", taken.Lifespan.String(), settled.SettledAt.String())
	row("Census of a 4096x4096 torus over settling it", versus(r[0].seconds, r[1].seconds),
		r[0].seconds/r[1].seconds, atMost(2, "×"))
}
