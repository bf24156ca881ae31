//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"log"
	"math"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// result is what one run of a command cost, and what it printed.
type result struct {
	seconds, peakBytes float64
	stdout             []byte
}

// task is anything that can be timed.
type task func() result

func command(path string, args ...string) task {
	return func() result {
		cmd := exec.Command(path, args...)
		var stdout, stderr bytes.Buffer
		cmd.Stdout, cmd.Stderr = &stdout, &stderr
		start := time.Now()
		if err := cmd.Run(); err != nil {
			log.Panicf("%s: %v\n%s", cmd, err, &stderr)
		}
		r := result{
			time.Since(start).Seconds(),
			float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss),
			stdout.Bytes(),
		}
		if runtime.GOOS != "darwin" {
			r.peakBytes *= 1024
		}
		return r
	}
}

// ours and golly split flags at blanks, and add more as they are.
func (b *bench) ours(flags string, more ...string) task {
	return command(b.program, append(strings.Fields(flags), more...)...)
}

func (b *bench) golly(flags string, more ...string) task {
	return command(b.bgolly, append(strings.Fields(flags), more...)...)
}

// race runs the tasks in turn, so that a busy spell of the machine slows them
// all, and returns the quickest run of each. Quick tasks get extra turns.
func (b *bench) race(tasks ...task) []result {
	best := make([]result, len(tasks))
	for i := range best {
		best[i].seconds = math.Inf(1)
	}
	for turn, start := 0, time.Now(); turn < b.repeats || time.Since(start) < time.Second; turn++ {
		for i, run := range tasks {
			if r := run(); r.seconds < best[i].seconds {
				best[i] = r
			}
		}
	}
	return best
}

// stats is the part of --stats that comparisons read.
type stats struct {
	Generation int64       `json:"generation"`
	Population json.Number `json:"population"`
	Hash       string      `json:"hash"`
	Seconds    float64     `json:"seconds"`
}

func (r result) stats() (s stats) {
	must(json.Unmarshal(r.stdout, &s))
	return s
}

// gollyPopulation reads the last of bgolly's lines "1,024: 63,914".
func (r result) gollyPopulation() string {
	words := strings.Fields(string(r.stdout))
	return strings.ReplaceAll(words[len(words)-1], ",", "")
}
