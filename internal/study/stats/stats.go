// Package stats summarises a stream of samples in constant memory.
package stats

import (
	"math"
	"slices"
)

// Mean is a running mean, by Welford's method. The zero value has no samples.
type Mean struct {
	Count   int64
	Value   float64
	squares float64 // of the differences from Value
}

// Add adds a sample.
func (m *Mean) Add(x float64) {
	m.Count++
	step := x - m.Value
	m.Value += step / float64(m.Count)
	m.squares += step * (x - m.Value)
}

// StandardError returns that of the mean, or 0 for fewer than two samples.
func (m *Mean) StandardError() float64 {
	if m.Count < 2 {
		return 0
	}
	return math.Sqrt(m.squares / float64(m.Count-1) / float64(m.Count))
}

// window is the most distinct values that a Median counts one by one.
const window = 2048

// Median is a running median of independent samples. It tallies the values
// around the median so far, and only counts those below and above: the median of
// such samples wanders too little to leave them (Munro and Paterson, 1980). The
// zero value has no samples.
type Median struct {
	values, tallies     []int64 // sorted, and how often each has come
	count, below, above int64
}

// Add adds a sample.
func (m *Median) Add(x int64) {
	m.count++
	switch i, found := slices.BinarySearch(m.values, x); {
	case found:
		m.tallies[i]++
	case i == 0 && m.below > 0:
		m.below++
	case i == len(m.values) && m.above > 0:
		m.above++
	default:
		m.values = slices.Insert(m.values, i, x)
		m.tallies = slices.Insert(m.tallies, i, 1)
	}
	if len(m.values) <= window {
		return
	}
	dropped, side := window, &m.above
	if m.below < m.above {
		dropped, side = 0, &m.below
	}
	*side += m.tallies[dropped]
	m.values = slices.Delete(m.values, dropped, dropped+1)
	m.tallies = slices.Delete(m.tallies, dropped, dropped+1)
}

// Value returns the median of at least one sample. If it has left the tallies
// after all, exact is false and the value is the nearest of them.
func (m *Median) Value() (median float64, exact bool) {
	low, high := (m.count-1)/2, m.count/2
	return (float64(m.at(low)) + float64(m.at(high))) / 2, low >= m.below && high < m.count-m.above
}

func (m *Median) at(rank int64) int64 {
	rank -= m.below
	for i, tally := range m.tallies {
		rank -= tally
		if rank < 0 {
			return m.values[i]
		}
	}
	return m.values[len(m.values)-1]
}
