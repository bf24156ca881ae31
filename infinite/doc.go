// Package infinite is the sparse engine: a map of tiles that exist only where
// there are live cells, and are stepped only where something happens. It runs
// every board, of any size, under any rule but one with B0 on a bounded board.
//
// # Two layers of tiles
//
// A tile is 24x24 cells. Tiles lie in two layers, the second offset by half a
// tile each way, so that each tile overlaps four of the other layer:
//
//	+-----------+-----------+
//	| NW        |        NE |
//	|   . . . . | . . . .   |    #  a tile of one layer
//	|   . # # # | # # # .   |    .  its halo, 4 cells deep
//	+-----------+-----------+
//	|   . # # # | # # # .   |    A tile with its halo is a window of 32x32
//	|   . . . . | . . . .   |    cells: 16x16 from each of the four.
//	| SW        |        SE |
//	+-----------+-----------+
//
// One layer holds the board. A round makes the other layer hold it four
// generations later: a visit to a tile joins its window from the four that it
// overlaps, steps it four times and keeps the middle. No tile is both read and
// written in a round, so workers need no locks, and a round can be left half done.
// The three generations in between are never stored. They are computed when
// someone looks, and only where.
//
// # Sleep
//
// A visit overwrites the tile's cells of eight generations before. A tile stays
// awake while they differ, or while its window does, and a change wakes the
// sleeping tiles whose windows hold it. Still lifes and oscillators of period 2,
// 4 and 8 therefore cost nothing. A tile is made when it is first woken, and a
// sweep now and then frees the empty ones.
//
// # Owners
//
// The board is cut into square regions, which are dealt out to owners: one for a
// small pattern, and up to one for each worker. What is small depends on the rule's cost,
// and on how long a word takes between cores. The owners' number and the regions' size
// are chosen again when the pattern has outgrown them. A round has two phases.
// In the first, each owner's awake tiles are visited, mostly by its own worker,
// and the tiles that must wake are posted to their owners. In the second, each
// owner wakes or makes those. Sweeps are the owners' work too, so between rounds
// one worker only adds up a few counts.
//
// # Edges
//
// The few tiles whose windows reach off the board are stepped by hand. On a torus
// or tube the window shows copies of the board, and across a twisted or shifted edge
// a mirrored or moved copy. At the corners of such a board, or if the rule can tell
// a mirror image, the windows on both sides of the seam are stepped together, and
// [board.Board.Wrap] sets the cells next to the board in each generation.
//
// # Islands
//
// When many scattered cells are loaded, each small group that is far from the rest,
// and that soon dies or repeats, is kept as an island instead: 24 bytes that name
// its history. It moves into tiles when one is made near it, or an edit covers it.
//
// # Storage
//
// A tile is a 32-bit word for each row: columns 8 to 23 in the low half, and 0 to
// 15 in the high half, which is how the windows on either side want them. The
// kernels give each window a 32-bit lane, and step up to 16 at once.
//
// Tiles sit in one slab and name their neighbours by index, so a visit needs no
// look-up and the garbage collector has nothing to scan. A tile takes 184 bytes: 96
// of cells, 32 of links and flags, 16 for its place, 16 in the hash table that finds
// it by place, and the rest in lists and counts.
package infinite
