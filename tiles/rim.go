package tiles

import (
	"context"
	"math"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/cells/dense"
	"github.com/life-torus/life-torus/rule"
)

// rim lets a large board with twisted or shifted edges be stepped as a plain torus,
// its body, for d generations at a time. That spoils the d cells nearest each edge.
// Meanwhile two thin tori, the ribbons, step the 2d cells nearest each edge inside
// a frame, and then mend the body with the outer d:
//
//	frame           ............
//	first 2d rows   right        d rows, copied to the body
//	                wrong        since the board's middle is missing
//	last 2d rows    wrong
//	                right        d rows, copied to the body
//	frame           ............
//
// One ribbon holds rows. The other holds columns as its rows, under the transposed rule.
type rim struct {
	body          *torus
	glue          *glue
	depth         int // d
	rows, turned  torus
	columns       *columns
	line          []uint64
	before, after []uint64 // the ends of a ribbon's frame
}

// smallestRimmedSide is that of the smallest board that is quicker with a rim than in a frame.
const smallestRimmedSide = 512

// rimDepth returns the most that d should be on a board whose shorter side is that
// long. Deep ribbons cost more to step, and shallow ones must be copied more often.
func rimDepth(side int) int { return min(int(math.Sqrt(float64(side))/2), deepestRound) }

// planRim returns a rim that holds no memory yet.
func planRim(body *torus, depth int) *rim {
	m := &rim{body: body, depth: depth}
	ribbon := func(length int) layout {
		p := planner{width: length + frameWidth, height: 4*depth + frameWidth, lanes: body.layout.lanes, deepest: 1}
		return p.plan(1)
	}
	m.rows.layout, m.rows.kernel = ribbon(body.layout.width), body.kernel
	m.turned.layout, m.turned.kernel = ribbon(body.layout.height), body.kernel
	return m
}

// bytes returns the storage of the ribbons and the columns.
func (m *rim) bytes() float64 { return m.rows.layout.bytes() + 2*m.turned.layout.bytes() }

func (m *rim) allocate(g *glue, r rule.Rule) {
	m.glue = g
	m.rows.allocate(r)
	m.turned.allocate(r.Transpose())
	m.columns = newColumns(m.body, 4*m.depth)
	m.line = make([]uint64, dense.Stride(max(m.body.layout.width, m.body.layout.height)))
	m.before = make([]uint64, dense.Stride(4*m.depth))
	m.after = make([]uint64, dense.Stride(4*m.depth))
}

// advance steps the board, unless ctx is cancelled first.
func (m *rim) advance(ctx context.Context, generations int64) (done int64) {
	for done < generations && ctx.Err() == nil {
		n := int(min(generations-done, int64(m.depth)))
		m.advanceOnce(n)
		done += int64(n)
	}
	return done
}

// advanceOnce steps n generations, up to d. The columns are numbered across the body's
// wrapping edge: the board's first is number 2d, and its last the one before that.
func (m *rim) advanceOnce(n int) {
	body := m.body
	width, height := body.layout.width, body.layout.height
	const copyCost = 1 // in generations

	for i := -2 * n; i < 2*n; i++ {
		body.readSpan(dense.Span{Y: wrapUp(i, height), Cells: width}, m.line)
		m.rows.editSpan(m.ribbonRow(i, width), m.line, board.Copy)
	}
	body.eachTile(copyCost, func(tile int) {
		m.columns.gather(tile, dense.Span{X: width - 2*n, Cells: 4 * n}, 2*m.depth-2*n)
	})
	body.advance(context.Background(), call{generations: int64(n), meanwhile: func() { m.stepRibbons(n) }})

	for i := -n; i < n; i++ {
		m.turned.readSpan(m.ribbonRow(i, height), m.line)
		m.columns.write(2*m.depth+i, m.line)
	}
	body.eachTile(copyCost, func(tile int) {
		m.columns.scatter(tile, dense.Span{X: width - n, Cells: 2 * n}, 2*m.depth-n)
	})
	for i := -n; i < n; i++ {
		m.rows.readSpan(m.ribbonRow(i, width), m.line)
		body.editSpan(dense.Span{Y: wrapUp(i, height), Cells: width}, m.line, board.Copy)
	}
	body.position.fresh = 0
}

// ribbonRow returns where a ribbon keeps the board's row or column i. Those at the
// far edge count back from -1.
func (m *rim) ribbonRow(i, length int) dense.Span {
	return dense.Span{Y: wrapUp(i, 4*m.depth), Cells: length}
}

// stepRibbons runs beside the body's workers, and reads nothing that they change.
func (m *rim) stepRibbons(n int) {
	for i := -2 * n; i < 2*n; i++ {
		m.columns.read(2*m.depth+i, m.line)
		m.turned.editSpan(m.ribbonRow(i, m.body.layout.height), m.line, board.Copy)
	}
	g := m.glue
	for range n {
		m.rows.readEdgeRows(g.edges[topSide], g.edges[bottomSide])
		m.turned.readEdgeRows(g.edges[leftSide], g.edges[rightSide])
		g.makeFrame()
		m.stepRibbon(&m.rows, topSide, bottomSide, leftSide, rightSide)
		m.stepRibbon(&m.turned, leftSide, rightSide, topSide, bottomSide)
	}
}

// stepRibbon steps a ribbon whose frame is made of these sides of the board's.
func (m *rim) stepRibbon(ribbon *torus, above, below, before, after int) {
	m.cutOutMiddle(m.before, before)
	m.cutOutMiddle(m.after, after)
	ribbon.setFrame(m.glue.frame[above], m.glue.frame[below], m.before, m.after)
	ribbon.advance(context.Background(), call{generations: 1})
}

// cutOutMiddle fills ends with the first and last 2d cells of a side of the frame.
func (m *rim) cutOutMiddle(ends []uint64, side int) {
	n := 2 * m.depth
	clear(ends)
	dense.OrBits(ends, 0, m.glue.frame[side], 0, n)
	dense.OrBits(ends, n, m.glue.frame[side], m.glue.length(side)-n, n)
}
