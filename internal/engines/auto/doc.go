// Package auto is the engine that chooses among those of the table, and moves a
// running board between them by what it measures. Timing decides only which engine
// does the work, never a cell.
//
// Engine holds the board, and skips whole periods once it repeats. Its policy
// decides where each slice of the work runs. The policy sees engines only as
// kinds of cost, through the host interface and a clock, so tests can drive it
// with simulated ones. It is in one of four states:
//
//	             mostly ash
//	+---------+ ------------> +----------+
//	| onDense |               | onSparse |
//	+---------+ <------------ +----------+
//	   |   ^        slower       ^   |
//	   |   +----------+----------+   |    HashLife is behind
//	   |        +-----------+        |
//	   |        | comparing |        |
//	   |        +-----------+        |
//	   |           ^     |           |
//	   |           |     v           |
//	   |         +---------+         |
//	   +-------> | leaping | <-------+    a trial is affordable
//	             +---------+
//
// The dense and sparse engines are steady: a slice tells what the rest will cost.
// HashLife may start far slower and end a million times faster, so it gets trials
// on a budget, which is a share of the time that the steady engine would need.
// When that is spent, the steady engine is timed again on a copy of the board, and
// takes over if HashLife is behind by more than that share.
package auto
