package tiles

import (
	"context"
	"fmt"
	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/engine"
	"github.com/life-torus/life-torus/internal/cells/soup"
	"github.com/life-torus/life-torus/internal/sys/pool"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// SPEC="4096,j=2,kind=cross-surface,skip=0.1,K=..,d=..,down=,across=,win=,stage= ..."
func TestZ(t *testing.T) {
	type c struct {
		name  string
		e     *Engine
		n     int64
		rates []float64
		ceil  float64
		j     int
		area  float64
		wall  time.Duration
		slice int64
	}
	var cs []*c
	ms, _ := strconv.ParseFloat(os.Getenv("MS"), 64)
	if ms == 0 {
		ms = 20
	}
	reps, _ := strconv.Atoi(os.Getenv("REPS"))
	if reps == 0 {
		reps = 7
	}
	for _, spec := range strings.Fields(os.Getenv("SPEC")) {
		p := strings.Split(spec, ",")
		kv := map[string]string{}
		for _, x := range p[1:] {
			a, b, _ := strings.Cut(x, "=")
			kv[a] = b
		}
		I := func(k string, d int) int {
			if v, ok := kv[k]; ok {
				n, _ := strconv.Atoi(v)
				return n
			}
			return d
		}
		F := func(k string) float64 { f, _ := strconv.ParseFloat(kv[k], 64); return f }
		ws, hs, ok := strings.Cut(p[0], "x")
		if !ok {
			hs = ws
		}
		w, _ := strconv.Atoi(ws)
		h, _ := strconv.Atoi(hs)
		b := board.Board{Kind: board.Kind(I("kind", 1)), Width: int64(w), Height: int64(h)}
		cfg := engine.Config{Board: b, Workers: I("j", 1), Kernel: kv["k"], Chance: engine.Chance{Skip: F("skip"), Noise: F("noise")}}
		e, err := prepare(cfg)
		if err != nil {
			t.Fatal(err)
		}
		l := &e.torus.layout
		if !cfg.Chance.Random() {
			l.words, l.depth, l.down, l.across = I("K", l.words), I("d", l.depth), I("down", l.down), I("across", l.across)
			if !l.cut() {
				fmt.Println(spec, "no cut")
				continue
			}
		}
		st := l.stage / l.window
		l.window = I("win", l.window)
		l.stage = l.window * I("stage", st)
		if r := I("rim", 0); r > 0 {
			e.rim = planRim(&e.torus, r)
		}
		s, _ := soup.New(w, h, .5, 1)
		e.start(s, cfg)
		unit := int64(l.depth)
		if e.rim != nil {
			unit = int64(e.rim.depth)
		}
		x := &c{name: spec, e: e, j: min(l.workers, pool.CPUs()), area: float64(w * h), slice: int64(I("slice", 0))}
		for n := unit; ; n *= 4 {
			t0 := time.Now()
			e.Step(t.Context(), n)
			if d := time.Since(t0).Seconds(); d > ms/8000 {
				x.n = max(1, int64(float64(n/unit)*ms/1000/d)) * unit
				break
			}
		}
		e.torus.parallel, e.torus.working = 0, 0
		cs = append(cs, x)
	}
	for range reps {
		for _, x := range cs {
			t0 := time.Now()
			var cells float64
			pool.Run(x.j, func(i int) {
				v := x.e.torus.kernel.Spin(20_000_000)
				if i == 0 {
					cells = v
				}
			})
			x.ceil = max(x.ceil, cells*float64(x.j)/time.Since(t0).Seconds()/1e9)
			t0 = time.Now()
			if x.slice > 0 {
				for n := x.n; n > 0; n -= x.slice {
					x.e.Step(context.Background(), min(n, x.slice))
				}
			} else {
				x.e.Step(t.Context(), x.n)
			}
			d := time.Since(t0)
			x.wall += d
			x.rates = append(x.rates, x.area*float64(x.n)/d.Seconds()/1e9)
		}
	}
	for _, x := range cs {
		slices.Sort(x.rates)
		l := x.e.torus.layout
		best := x.rates[len(x.rates)-1]
		_, wk := x.e.Times()
		fmt.Printf("%-40s best %6.1f med %6.1f ceil %4.0f %4.1f%% busy %3.0f%% K=%d d=%d strips=%d %dx%d win=%d stage=%d\n", x.name, best, x.rates[len(x.rates)/2], x.ceil, 100*best/x.ceil, 100*wk.Seconds()/x.wall.Seconds()/float64(l.workers), l.words, l.depth, l.strips, l.down, l.across, l.window, l.stage)
	}
}

func TestB(t *testing.T) {
	for _, side := range []int{1024, 2048, 4096, 8192} {
		var es []*Engine
		for _, j := range []int{1, 0} {
			s, _ := soup.New(side, side, .5, 1)
			e, _ := New(s, engine.Config{Board: board.Board{Kind: board.Torus, Width: int64(side), Height: int64(side)}, Workers: j})
			es = append(es, e)
		}
		var out []float64
		n := int64(3000_000_000 / side / side)
		for range 5 {
			var ref float64
			for i := range 2 {
				t0 := time.Now()
				for range 5 {
					es[i].Step(t.Context(), n)
				}
				d := time.Since(t0).Seconds()
				if i == 0 {
					ref = d
				} else {
					out = append(out, d/ref)
				}
			}
		}
		sh, _ := es[1].Times()
		fmt.Printf("%d %.2f shared %v\n", side, out, sh)
	}
}
