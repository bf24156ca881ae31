// Package repeat finds out when a board comes again. Each way ends in comparing
// two boards cell for cell: fingerprints save time, and never decide a result.
//
//   - A Search finds settled_at, the first generation whose board comes again,
//     and the least period after which it does.
//   - A Watch finds some multiple of the period, at next to no cost, so that a
//     long run can skip whole periods.
//
// Package batch does a Search's job for boards so small that the kernel hashes every
// generation of them.
//
// # The search
//
// Looking at every generation would cost more than stepping it, so the search
// takes giant steps and baby steps. It marks the board's fingerprint at evenly
// spaced generations, and now and then probes: it steps through one spacing
// singly, looking for a marked board. A run that has repeated by the start of a
// probe must meet a mark in it, whatever its period:
//
//	marks   |     |     |     |     |     |     |
//	probe                                       ......
//	                     ...|.. <-- period ---- ...|..
//
// That gives the period. Two boards a period apart are then replayed to find
// the first generation at which they are equal, cell for cell, which is also
// the proof.
package repeat
