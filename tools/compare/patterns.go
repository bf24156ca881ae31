//go:build unix

package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// workload is a pattern and how far to run it.
type workload struct {
	path        string
	generations int64
}

func (w workload) String() string {
	name, _, _ := strings.Cut(filepath.Base(w.path), ".")
	return name + ", " + humanize.Comma(w.generations)
}

func (b *bench) pattern(path string, generations int64) workload {
	if b.corpus == "" {
		log.Panic("set LIFE_TORUS_CORPUS to the folder of patterns that CONTRIBUTING.md describes, or name other groups")
	}
	return workload{filepath.Join(b.corpus, path), generations}
}

func (b *bench) sparse() {
	soup := workload{b.temp("soup.rle"), 10_000}
	b.ours("--soup 1024x1024 --board infinite -n 0 -o", soup.path)()
	var ratios []float64
	for _, w := range []workload{
		b.pattern("bench/lidka.rle", 100_000), b.pattern("bench/breeder.rle", 8000),
		b.pattern("bench/QGC1.rle", 3000), b.pattern("bench/spiral.rle", 20_000), soup,
	} {
		flags := fmt.Sprintf("--stats -n %d", w.generations)
		r := b.race(b.ours(flags+" --engine sparse", w.path), b.golly(fmt.Sprintf("-q -q -m %d", w.generations), w.path),
			b.ours(flags+" --engine sparse -j 1", w.path), b.ours(flags, w.path))
		theirs := b.golly(fmt.Sprintf("-m %d -i %[1]d", w.generations), w.path)().gollyPopulation()
		for _, i := range []int{0, 2, 3} {
			agree(w.String(), r[i].stats().Population.String(), theirs)
		}
		ratios = append(ratios, r[1].seconds/r[0].seconds)
		row(w.String()+": `sparse` over QuickLife", versus(r[0].seconds, r[1].seconds)+"; "+figure(r[2].seconds)+" s with -j 1", r[1].seconds/r[0].seconds, atLeast(1.5, "×"))
		autoRow(w.String(), r[3].seconds, b.quicker(r[0].seconds, flags+" --engine hashlife", w.path))
	}
	row("`sparse` over QuickLife, geometric mean", "", geometricMean(ratios), atLeast(6, "×"))
}

func (b *bench) hashlife() {
	const megabytes = 4096
	var ratios []float64
	for _, w := range []workload{
		b.pattern("macrocell/otca_1.mc.gz", 1<<24), b.pattern("macrocell/pi.mc.gz", 1<<28),
		b.pattern("macrocell/0hd-demonoid-p438852.mc.gz", 1<<16), b.pattern("macrocell/gemini.mc.gz", 1<<16),
		b.pattern("macrocell/waterbear.mc.gz", 1<<10),
	} {
		flags := fmt.Sprintf("--stats --max-memory %dMiB -n %d", megabytes, w.generations)
		r := b.race(b.ours(flags+" --engine hashlife", w.path),
			b.golly(fmt.Sprintf("-a HashLife -M %d -m %d -i %[2]d", megabytes, w.generations), w.path), b.ours(flags, w.path))
		for _, i := range []int{0, 2} {
			agree(w.String(), r[i].stats().Population.String(), r[1].gollyPopulation())
		}
		ratios = append(ratios, r[1].seconds/r[0].seconds)
		row(w.String()+": `hashlife` over Golly's", versus(r[0].seconds, r[1].seconds), r[1].seconds/r[0].seconds, atLeast(1, "×"))
		autoRow(w.String(), r[2].seconds, b.quicker(r[0].seconds, flags+" --engine sparse", w.path))
	}
	row("`hashlife` over Golly's, geometric mean", "", geometricMean(ratios), atLeast(3, "×"))
}

// quicker returns the seconds of a run that may take for ever or fail, if it beats record.
func (b *bench) quicker(record float64, flags, path string) float64 {
	for range b.repeats {
		ctx, cancel := context.WithTimeout(context.Background(), time.Duration(record*float64(time.Second)))
		start := time.Now()
		if exec.CommandContext(ctx, b.program, append(strings.Fields(flags), path)...).Run() == nil {
			record = min(record, time.Since(start).Seconds())
		}
		cancel()
	}
	return record
}

func (b *bench) scattered() {
	b.linear("A million scattered cells", 1_000_000, func(w *bufio.Writer, cells int, random *rand.Rand) {
		fmt.Fprintln(w, 1_000_000, 1_000_000)
		for range cells {
			fmt.Fprintln(w, random.IntN(1_000_000), random.IntN(1_000_000))
		}
	})
	b.linear("250,000 scattered blocks", 1_000_000, func(w *bufio.Writer, cells int, random *rand.Rand) {
		for range cells / 4 {
			x, y := random.Int64N(1<<32-1)-1<<31, random.Int64N(1<<32-1)-1<<31
			fmt.Fprintf(w, "/%d %d %d\n/%d %[2]d %[3]d\n", y, x, x+1, y+1)
		}
		fmt.Fprintln(w, "/")
	})
}

// linear checks that time and memory follow the cells in the files that write makes.
func (b *bench) linear(what string, cells int, write func(w *bufio.Writer, cells int, random *rand.Rand)) {
	var tasks []task
	for _, n := range []int{cells, cells / 10} {
		file, err := os.Create(b.temp(fmt.Sprint(n)))
		must(err)
		w := bufio.NewWriter(file)
		write(w, n, rand.New(rand.NewPCG(1, 2)))
		must(w.Flush())
		must(file.Close())
		tasks = append(tasks, b.ours("--engine sparse -n 2 -o /dev/null", file.Name()))
	}
	r := b.race(tasks...)
	row(what+", memory a cell over 32 MB", figure(r[0].peakBytes/1e6)+" MB", (r[0].peakBytes-32e6)/float64(cells), atMost(400, " bytes"))
	row(what+", time over a tenth of them", versus(r[0].seconds, r[1].seconds), r[0].seconds/r[1].seconds, atMost(13, "×"))
}
