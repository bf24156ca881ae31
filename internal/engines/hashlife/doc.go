// Package hashlife is the engine that jumps far ahead, by Gosper's algorithm: it
// remembers the future of every square of a quadtree, so whatever repeats in space
// or time is worked out once. It runs on the infinite board, and on a torus whose
// sides are powers of two.
//
// The result of a square of level n is its middle, a node of level n-1, 2^(n-2)
// generations later. That is as far as can be known from the square alone:
//
//	+---------------+      +-----------+      +-------+
//	|               |      | 1   2   3 |      | 1   2 |
//	|    square     |  ->  | 4   5   6 |  ->  | 3   4 |
//	|               |      | 7   8   9 |      +-------+
//	|               |      +-----------+
//	+---------------+    the results of nine   and of the four
//	                     overlapping squares   that those make
//
// A leap is 2^power generations. One that is too short for a square's full stride
// keeps that square's result in a table of its own, so leaps of different lengths
// share the small squares and never erase each other's large ones.
//
//   - step.go and pace.go cut a Step into leaps, short ones if someone is watching.
//   - advance.go and resolve.go are the recursion, over batches of squares.
//   - base.go chooses where it ends, which is all that depends on the number of states.
//     view.go shows a tree of states as planes.
//   - table.go, bucket.go and arena.go remember results. cache.go, collect.go and
//     sizes.go keep them, and the nodes, within the memory allowed.
//   - team.go, lend.go, pause.go and contention.go share a leap among workers, who
//     have one store and one set of tables.
//   - streams.go, bands.go and headings.go spare the recursion where glider streams
//     pass each other, and agents.go and walk.go where only a few cells can cause a change.
//   - torus.go unrolls a torus before a leap, and rolls it up again.
//
// A node costs 41 bytes and a result 21. A team gains most where much that is new
// happens at once. A pattern that is only ever busy in one small place is a chain of
// squares that each need the last, and no number of workers shortens it. So unless a
// number is asked for, one worker goes alone until its batches prove wide.
package hashlife
