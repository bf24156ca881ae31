// Package codec has a reader and a writer for each file format. Package pattern is
// its public face, and tests it. docs/formats.md describes the formats.
//
// A file is read in these steps:
//
//	bytes ── gzip, encoding, ── comments and ── which format? ── the format's ── cells
//	         line ends          titles          recognise.go     reader
//	         package text       preamble.go     clues.go
//
// Each format has a file of its own name, which starts with an example and the
// format's row in the table of codec.go. The formats fall into families, and the
// files on the right have what a family shares:
//
//	every cell, in a given size  grid, pbm, pgm, npy                   raster.go, netpbm.go
//	every cell, size optional    matrix, marks                         size.go, rows.go, rows_write.go
//	each live cell as numbers    list, slash, life106, pairs, xy       numbers.go
//	runs, or rows of any length  rle, plaintext, life105, mcell        package collect
//	coded by another package     macrocell, snapshot, apgcode
//
// rule.go, directive.go and metadata.go read what the comments of several formats
// say: the rule and board, the position, the name and author. write.go, limits.go
// and cautions.go have what all writers share.
//
// titles.go and margins.go see to it that no line above or below the cells is passed
// over in silence.
//
// A reader allocates nothing on the word of a header without checking it against
// the memory allowed, and answers text that could mean two things with a Doubt.
package codec
