package tiles

import (
	"math"

	"github.com/klauspost/cpuid/v2"

	"github.com/life-torus/life-torus/internal/kernel"
)

// layout is how a torus is cut up. The package comment explains the words.
type layout struct {
	width, height int // the torus: for a plane, with the wall
	lanes         int
	words         int // K, the words in a strip's row; even
	depth         int // k, the generations in a round
	strips        int
	down, across  int // tiles
	window        int // rows; even
	stage         int // the rows that a strip takes, in whole windows, before the next strip does
	ownRows       int // an even number of rows that holds any band
	blockWords    int // those rows, two more, the seams and the outboxes
}

func (l *layout) tiles() int { return l.down * l.across }
func (l *layout) bands() int { return l.down * l.lanes }

// Strips and bands are as equal as can be: they differ by one cell at most.

func (l *layout) stripStart(strip int) int { return strip * l.width / l.strips }
func (l *layout) stripWidth(strip int) int { return l.stripStart(strip+1) - l.stripStart(strip) }
func (l *layout) stripOf(x int) int        { return ((x+1)*l.strips - 1) / l.width }
func (l *layout) bandStart(band int) int   { return band * l.height / l.bands() }
func (l *layout) bandHeight(band int) int  { return l.bandStart(band+1) - l.bandStart(band) }
func (l *layout) bandOf(y int) int         { return ((y+1)*l.bands() - 1) / l.height }

func (l *layout) shortest() int { return l.height / l.bands() }
func (l *layout) tallest() int  { return divideUp(l.height, l.bands()) }

// sharedRows returns an even number of rows that every band has.
func (l *layout) sharedRows() int { return l.shortest() &^ 1 }

// rowWords returns the storage of a block's row.
func (l *layout) rowWords() int { return l.words * l.lanes }

// bytes returns the storage of the whole board.
func (l *layout) bytes() float64 {
	return 8 * float64(l.blockWords) * float64(l.strips) * float64(l.down)
}

// tile returns which row of blocks a tile is in, and its strips from first up to end.
func (l *layout) tile(tile int) (group, first, end int) {
	column := tile % l.across
	return tile / l.across, column * l.strips / l.across, (column + 1) * l.strips / l.across
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// plan returns the layout of least cost with one tile for each worker, or for as
// many of them as the board can be split for.
func plan(width, height, lanes, workers int) layout {
	best, least := layout{}, math.Inf(1)
	mostDown := max(1, height/(2*lanes))
	for workers = min(workers, mostDown*max(1, width/128)); best.strips == 0; workers-- {
		for across := 1; across <= min(workers, max(1, width/128)); across++ {
			if workers%across != 0 || workers/across > mostDown {
				continue
			}
			for words := 2; words <= kernel.MaxCountColumns; words += 2 {
				for depth := 1; depth <= 64; depth += 1 + depth/16 {
					l := layout{width: width, height: height, lanes: lanes, words: words, depth: depth, down: workers / across, across: across}
					if !l.cut() {
						continue
					}
					if cost := l.cost(); cost < least {
						best, least = l, cost
					}
				}
			}
		}
	}
	return best
}

// cut chooses the strips and the window, and reports whether the layout works.
func (l *layout) cut() bool {
	room := 64*l.words - 2*l.depth
	// A band must make a round's seams unaided, and an outbox must come from one band.
	if room < 1 || 2*l.depth > l.sharedRows() && (l.depth > 1 || l.down > 1) {
		return false
	}
	l.ownRows = (l.tallest() + 1) &^ 1
	rows := l.ownRows + 2 + 2*l.depth
	if l.down > 1 {
		rows += divideUp(4*l.depth, l.lanes)
	}
	l.blockWords = rows * l.rowWords()
	l.strips = divideUp(l.width, room)
	if l.across > 1 {
		// A tile's first strip is read while its last is written; see exchangeSides.
		l.strips = max(l.strips, 2*l.across)
	}
	l.window = max(2, firstLevelCache()*7/8/(8*l.lanes*(l.words+2))-2) &^ 1
	l.stage = l.window
	if l.strips/l.across > 6 {
		// The rows that a window leaves to the next would be out of the cache by then.
		l.stage *= 16
	}

	// A round cannot be interrupted, so it must stay a fraction of a second.
	perWorker := float64(l.width) * float64(l.height) / float64(l.tiles())
	prompt := l.depth <= 2 || perWorker*float64(l.depth) <= float64(l.lanes)*(1<<33)
	// A side halo must come from one neighbour.
	return prompt && (l.strips == 1 || l.width/l.strips >= 2*l.depth)
}

// cost estimates a worker's time for a generation, in steps of one vector.
func (l *layout) cost() float64 {
	strips, rows := float64(divideUp(l.strips, l.across)), float64(l.ownRows)
	words, depth := float64(l.words), float64(l.depth)
	const (
		ghostColumns = 0.5   // for each row
		seamRows     = 3.    // for each block
		call         = 20.   // for each window
		cachedPass   = 1.2   // splicing a vector and fetching it from a cache, once a round
		memoryPass   = 1.6   // the same from main memory
		meeting      = 1000. // of the workers, once a round
	)
	step := strips * ((rows+seamRows)*(words+ghostColumns) + call*(rows/float64(l.window)+1))
	pass := cachedPass
	if l.bytes() > 8<<20 {
		pass = memoryPass
	}
	round := strips * words * pass * (rows + 6*depth)
	if l.tiles() > 1 {
		round += meeting
	}
	if l.across > 1 {
		round += 2*meeting + 2*pass*words*rows
	}
	return step + round/depth
}

func firstLevelCache() int {
	if size := cpuid.CPU.Cache.L1D; size > 0 {
		return min(size, 128<<10)
	}
	return 32 << 10
}
