//go:build unix

package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	// releasedCommit is the last release. No workload may take more than
	// slowdownAllowed times as long as it does there.
	releasedCommit  = "448ce68"
	slowdownAllowed = 1.1

	// quickSeconds is a time so short that one run says nothing about a tenth of it.
	quickSeconds = 0.1
)

// install copies a program to the scratch folder. As the linker leaves it in the page
// cache, a binary starts a millisecond slower than once installed.
func (b *bench) install(program, name string) string {
	command("cp", program, b.temp(name))()
	return b.temp(name)
}

// build returns the program as it was at a commit, and keeps it in the user's cache.
func (b *bench) build(commit string) string {
	cache, err := os.UserCacheDir()
	must(err)
	program := filepath.Join(cache, "life-torus-bench", commit+"-"+runtime.Version())
	if _, err := os.Stat(program); err != nil {
		log.Printf("Building %s from git, as %s", commit, program)
		source, archive := b.temp("source-"+commit), b.temp("source.tar")
		must(os.Mkdir(source, 0o700))
		command("git", "archive", "-o", archive, commit)()
		command("tar", "-xf", archive, "-C", source)()
		command("env", "CGO_ENABLED=0", "go", "build", "-C", source, "-trimpath", "-o", program, "./cmd/life-torus")()
	}
	return b.install(program, "life-torus-"+commit)
}

// onRelease returns a command line with the released program in place of ours.
func (b *bench) onRelease(line []string) []string {
	line = slices.Clone(line)
	line[slices.Index(line, b.program)] = b.released
	return line
}

// againstRelease compares a command line with the release, once, if it runs our program.
// Ours always runs last, so that the files which the command leaves are ours.
func (b *bench) againstRelease(line []string) {
	_, compared := b.slower[b.spell(line)]
	if b.released == "" || compared || !slices.Contains(line, b.program) {
		return
	}
	theirs, err := attempt(b.onRelease(line), noLimit)
	ours := command(line...)()
	if err != nil {
		b.notInRelease++
		return
	}
	b.judge(line, ours.seconds > slowdownAllowed*theirs.seconds || ours.seconds < quickSeconds)
}

// judge records a comparison with the release. A suspect is timed again, in turn with the
// release, and gets a row if its quickest run stays slower.
func (b *bench) judge(line []string, suspect bool) {
	const turnsToClear, turnsToMark = 2, 5
	name := b.spell(line)
	b.slower[name] = false
	if !suspect {
		return
	}
	ours, theirs := math.Inf(1), math.Inf(1)
	for turn, start := 1, time.Now(); turn <= turnsToMark || time.Since(start) < time.Second; turn++ {
		theirs = min(theirs, command(b.onRelease(line)...)().seconds)
		ours = min(ours, command(line...)().seconds)
		if turn >= turnsToClear && ours <= slowdownAllowed*theirs {
			return
		}
	}
	b.slower[name] = true
	row("**Slower** than "+releasedCommit+": `"+name+"`", versus(ours, theirs), ours/theirs,
		atMost(slowdownAllowed, "×"))
}

// spell returns a command line without the scratch folder's name.
func (b *bench) spell(line []string) string {
	return strings.ReplaceAll(strings.Join(line, " "), b.scratch+"/", "")
}

func (b *bench) countSlowdowns() {
	if len(b.slower) == 0 {
		return
	}
	count := 0.
	for _, slower := range b.slower {
		if slower {
			count++
		}
	}
	measured := fmt.Sprintf("%d compared; it cannot run %d more", len(b.slower), b.notInRelease)
	row("Workloads that are slower than at "+releasedCommit, measured, count, atMost(0, ""))
}
