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
// The dense and sparse engines are steady: a slice tells what the rest will cost. The
// move between them needs no trial. The policy counts the share of the board that is
// awake, and times the sparse engine on a small soup for its cost when all of it is.
//
// HashLife may start far slower and end a million times faster, so it gets trials.
// They share a budget, which is a part of the time that the steady engine would
// need. When a trial has lost what it was offered, the steady engine is timed again
// on a copy of the board, and takes over if HashLife is indeed that far behind.
//
// The sparse engine takes only two states. With more, HashLife starts where that would
// have. Its rival on the infinite board is the dense engine, on a plane that grows.
//
//   - start.go chooses the first engine, and host.go runs the engines for the policy.
//   - ash.go has the steps of onDense and onSparse, leap.go those of leaping, and
//     compare.go that of comparing.
//   - activity.go counts what is awake, and measure.go times an engine on a soup.
//   - pace.go, trend.go, budget.go and trial.go keep the figures that they go by.
//   - inside.go lets HashLife run a board with edges, while no cell is near one.
//     growing.go lets the dense engine run the infinite board.
package auto
