//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life-torus/life-torus/internal/kernel"
)

// When runs are stopped, in budgets of their draw. A fixed engine also gets somewhat
// longer than auto took, so that there is a hash to check.
const autoPatience, fixedPatience = 6, 2

// worstListed is how many draws the table lists.
const worstListed = 10

// outcome is how the default engine did on a draw. If it was stopped, ratio is too low,
// and if every fixed engine was, too high.
type outcome struct {
	what, measured string
	ratio          float64
	bounded        bool
}

// sweep holds the default engine against the best of the others, on work drawn at random.
func (b *bench) sweep() {
	last := b.first + b.draws - 1
	log.Printf("The sweep's seed is %d. To repeat draw N: -seed %[1]d -first N -draws 1 sweep", b.seed)
	patterns := gollyPatterns("Life", "Life-Like", "Non-Totalistic", "HashLife", "Generations", "Larger-than-Life")
	var outcomes []outcome
	for number := b.first; number <= last; number++ {
		d := newDraw(b.seed, number, kernel.Available(), patterns)
		o, err := b.measure(d)
		if err != nil {
			log.Printf("%s is left out: %v", o.what, err)
			continue
		}
		log.Printf("%5.2f× %s: %s", o.ratio, o.what, o.measured)
		outcomes = append(outcomes, o)
	}
	if len(outcomes) > 0 {
		summarise(fmt.Sprintf("Draws %d to %d of seed %d", b.first, last, b.seed), b.draws, outcomes)
	}
}

func summarise(title string, draws int, outcomes []outcome) {
	slices.SortFunc(outcomes, func(x, y outcome) int { return cmp.Compare(y.ratio, x.ratio) })
	var over int
	var bounded []float64
	for i, o := range outcomes {
		if i < worstListed {
			row(o.what, o.measured, o.ratio, atMost(timeFactor, "×"))
		}
		if o.ratio > timeFactor {
			over++
		}
		if o.bounded {
			bounded = append(bounded, o.ratio)
		}
	}
	row(title+": `auto` over the best fixed engine plus 50 ms, the worst",
		fmt.Sprintf("%d over the target, %d left out", over, draws-len(outcomes)),
		outcomes[0].ratio, atMost(timeFactor, "×"))
	if len(bounded) > 0 {
		row("The same on bounded boards, geometric mean", fmt.Sprintf("%d draws", len(bounded)),
			geometricMean(bounded), atMost(1, "×"))
	}
}

// measure returns an error for a draw that says nothing about the choice of engine.
func (b *bench) measure(d draw) (outcome, error) {
	line := d.commandLine(b.program)
	o := outcome{what: fmt.Sprintf("Draw %d, `%s`", d.number, b.spell(line))}
	ours, err := attempt(line, autoPatience*d.budget)
	if errors.Is(err, errRefused) && d.pattern != "" {
		return o, err // a few of Golly's are in rules that we do not run
	}
	if errors.Is(err, errStopped) {
		return b.measureStopped(d, o, ours)
	}
	must(err)

	s := ours.stats()
	best, name := bestFixed(line, s, max(timeFactor*ours.seconds, fixedPatience*d.budget))
	if name == "" {
		name = "fixed engines that were stopped, so no hash was checked"
	} else if overBest(ours, best) > timeFactor {
		ours = medianOfThree(ours)
	}
	o.ratio = overBest(ours, best)
	o.bounded = s.Width > 0 && s.Height > 0
	o.measured = fmt.Sprintf("%s s (%s) against %s s on %s",
		figure(ours.seconds), strings.Join(s.Engines, ", "), figure(best.seconds), name)
	b.drawAgainstRelease(ours)
	return o, nil
}

// measureStopped tells a default engine that is far too slow from a draw that is too long.
func (b *bench) measureStopped(d draw, o outcome, ours result) (outcome, error) {
	best, name := bestFixed(ours.line, stats{}, fixedPatience*d.budget)
	if name == "" {
		return o, errors.New("every engine was stopped unfinished")
	}
	s := best.stats()
	o.ratio = overBest(ours, best)
	o.bounded = s.Width > 0 && s.Height > 0
	o.measured = fmt.Sprintf("**stopped** after %s s, against %s s on %s", figure(ours.seconds), figure(best.seconds), name)
	return o, nil
}

func overBest(ours, best result) float64 { return ours.seconds / (best.seconds + spareSeconds) }

// drawAgainstRelease stops the release as soon as it is too late to beat us by enough.
func (b *bench) drawAgainstRelease(ours result) {
	if b.released == "" {
		return
	}
	theirs, err := attempt(b.onRelease(ours.line), ours.seconds/slowdownAllowed)
	switch {
	case err == nil:
		agree(b.spell(ours.line)+" at "+releasedCommit, ours.stats().Hash, theirs.stats().Hash)
		b.judge(ours.line, true)
	case errors.Is(err, errStopped):
		b.judge(ours.line, false)
	default:
		b.notInRelease++
	}
}

// gollyPatterns returns the files of patterns in some of Golly's folders.
func gollyPatterns(folders ...string) (paths []string) {
	for _, folder := range folders {
		must(filepath.WalkDir(gollyFolder(folder), func(path string, _ fs.DirEntry, err error) error {
			if slices.Contains([]string{".rle", ".mc", ".lif", ".gz", ".mcl"}, filepath.Ext(path)) {
				paths = append(paths, path)
			}
			return err
		}))
	}
	return paths
}
