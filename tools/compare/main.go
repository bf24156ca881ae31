//go:build unix

// Command compare is `make bench`: it times bin/life-torus as a whole process,
// side by side with bgolly, cp, the CPU's logic ceiling and the last release, checks
// that the results agree, and prints one Markdown table. docs/performance.md explains it.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"github.com/life-torus/life-torus/internal/kernel"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// group is some rows of the table, which can be asked for by name.
type group struct {
	name string
	run  func(*bench)
}

var groups = []group{
	{"ceiling", (*bench).ceilings},
	{"dense", (*bench).dense},
	{"dense-cores", (*bench).denseCores},
	{"ash", (*bench).ash},
	{"ash-file", (*bench).ashFile},
	{"boards", (*bench).boards},
	{"chance", (*bench).chance},
	{"edit", (*bench).edit},
	{"rules", (*bench).rules},
	{"dense-states", (*bench).denseStates},
	{"dense-tables", (*bench).denseTables},
	{"isotropic", (*bench).isotropic},
	{"range", (*bench).longRange},
	{"sparse", (*bench).sparse},
	{"sparse-klein", (*bench).sparseKlein},
	{"lidka", (*bench).lidka},
	{"sparse-tiles", (*bench).sparseTiles},
	{"sparse-cores", (*bench).sparseCores},
	{"scattered", (*bench).scattered},
	{"hashlife", (*bench).hashLifeOnOneCore},
	{"hashlife-cores", (*bench).hashLifeOnTwoCores},
	{"streams", (*bench).streams},
	{"states-golly", (*bench).statesOverGolly},
	{"auto", (*bench).auto},
	{"sweep", (*bench).sweep},
	{"census", (*bench).census},
	{"find", (*bench).find},
	{"research", (*bench).research},
	{"activity", (*bench).activity},
	{"ensemble", (*bench).ensembles},
	{"files", (*bench).files},
	{"pairs", (*bench).pairs},
	{"python", (*bench).python},
}

// bench is what all comparisons need.
type bench struct {
	program, bgolly string
	corpus, scratch string
	only            string
	repeats         int
	kernel          kernel.Kernel

	released     string          // the last release's program, or "" to compare with none
	slower       map[string]bool // the verdict on each command line that was compared with it
	notInRelease int             // how many command lines it failed on

	seed         uint64 // the sweep's
	first, draws int
}

func main() {
	log.SetFlags(0)
	b := bench{slower: map[string]bool{}}
	flag.StringVar(&b.program, "program", "bin/life-torus", "the binary to time")
	flag.StringVar(&b.corpus, "corpus", os.Getenv("LIFE_TORUS_CORPUS"), "the folder that holds bench/ and macrocell/")
	flag.IntVar(&b.repeats, "repeat", 3, "runs of each command; the quickest counts")
	flag.StringVar(&b.only, "only", "", "in the groups auto, ash, ceiling and states-golly, only the workloads whose names contain this")
	flag.Uint64Var(&b.seed, "seed", 0, "the sweep's seed (default: a fresh one)")
	flag.IntVar(&b.first, "first", 1, "the number of the sweep's first draw")
	flag.IntVar(&b.draws, "draws", 100, "how many draws the sweep makes")
	withRelease := flag.Bool("release", true, "compare every workload with "+releasedCommit+", built from git")
	kernelName := flag.String("kernel", "auto", "the kernel of the dense comparisons")
	flag.Parse()
	if b.repeats < 1 || b.first < 1 || b.draws < 1 {
		log.Fatal("-repeat, -first and -draws must be 1 or more")
	}
	if b.seed == 0 {
		b.seed = 1 + rand.Uint64N(1e9)
	}
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(groups, func(g group) bool { return g.name == name }) {
			log.Fatalf("there is no group %q; there are %s", name, groupNames())
		}
	}

	var err error
	if b.bgolly, err = exec.LookPath("bgolly"); err != nil {
		log.Fatal("bgolly is not installed; on Debian it is in the package golly")
	}
	b.kernel, err = kernel.Select(*kernelName)
	must(err)
	b.scratch, err = os.MkdirTemp("", "life-torus-bench")
	must(err)
	defer func() { must(os.RemoveAll(b.scratch)) }()
	b.program = b.install(b.program, "life-torus")
	if *withRelease {
		b.released = b.build(releasedCommit)
	}

	fmt.Printf("%s, %d CPUs, %s kernel, best of %d\n\n", cpuid.CPU.BrandName, pool.CPUs(), b.kernel, b.repeats)
	fmt.Println("| comparison | measured | result | target | |\n|---|---|--:|--:|---|")
	for _, g := range groups {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), g.name) {
			g.run(&b)
		}
	}
	b.countSlowdowns()
}

func (b *bench) wants(workload string) bool { return strings.Contains(workload, b.only) }

func groupNames() string {
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	return strings.Join(names, ", ")
}

func must(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func agree(what, ours, theirs string) {
	if ours != theirs || ours == "" {
		log.Panicf("%s: the results differ: %q and %q", what, ours, theirs)
	}
}

func (b *bench) temp(name string) string { return filepath.Join(b.scratch, name) }

// target is a bound on a result, in a unit such as "×" or "%".
type target struct {
	least, most float64
	unit        string
}

func atLeast(bound float64, unit string) target { return target{bound, math.Inf(1), unit} }
func atMost(bound float64, unit string) target  { return target{math.Inf(-1), bound, unit} }

func row(what, measured string, result float64, t target) {
	bound, verdict := "≥ "+figure(t.least), "met"
	if math.IsInf(t.least, -1) {
		bound = "≤ " + figure(t.most)
	}
	if !(t.least <= result && result <= t.most) {
		verdict = "**missed**"
	}
	fmt.Printf("| %s | %s | %s%s | %s%[4]s | %[6]s |\n", what, measured, figure(result), t.unit, bound, verdict)
}

// figureRow is a row without a target. Only the comparison with the release guards it.
func figureRow(what, measured string, result float64, unit string) {
	fmt.Printf("| %s | %s | %s%s | | |\n", what, measured, figure(result), unit)
}

// figure spells x to three significant digits, or more before the point.
func figure(x float64) string {
	if x >= 1000 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}

func versus(ours, theirs float64) string { return figure(ours) + " s against " + figure(theirs) + " s" }

func geometricMean(ratios []float64) float64 {
	var logs float64
	for _, r := range ratios {
		logs += math.Log(r)
	}
	return math.Exp(logs / float64(len(ratios)))
}
