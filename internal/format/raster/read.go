package raster

import (
	"errors"
	"io"
	"sync/atomic"

	"github.com/life-torus/life-torus/bitgrid"
	"github.com/life-torus/life-torus/internal/sys/pool"
)

// readBand is about the bytes that a worker reads at a time.
const readBand = 256 << 10

// Rows describes the rows of a file in which each takes the same number of bytes.
type Rows struct {
	Offset int64 // of the first
	Bytes  int   // of each
	// Pack fills row from src, and reports whether src is as it should be. The end
	// of the file may cut src short. Many goroutines may call it at once.
	Pack func(row []uint64, src []byte) bool
}

// Worthwhile reports whether that many rows fill several bands, and no row more than one.
func (r Rows) Worthwhile(height int) bool {
	return r.Bytes <= 16*readBand && height > 4*readBand/r.Bytes
}

// Read fills grid from file, and reports whether all went well. If not it leaves
// the grid empty, and a reader that goes line by line must find out why.
func (r Rows) Read(file io.ReaderAt, grid *bitgrid.Grid) bool {
	_, height := grid.Size()
	bandRows := max(readBand/r.Bytes, 1)
	workers := min(pool.CPUs(), (height+bandRows-1)/bandRows)
	var taken atomic.Int64 // rows
	var failed atomic.Bool
	pool.Run(workers, func(int) {
		buf := make([]byte, bandRows*r.Bytes)
		for !failed.Load() {
			top := int(taken.Add(int64(bandRows))) - bandRows
			if top >= height {
				return
			}
			if !r.readBand(file, grid, top, buf[:min(bandRows, height-top)*r.Bytes]) {
				failed.Store(true)
			}
		}
	})
	if !failed.Load() {
		return true
	}
	for y := range min(int(taken.Load()), height) {
		clear(grid.Row(y))
	}
	return false
}

// readBand reads the rows from top on that buf has room for.
func (r Rows) readBand(file io.ReaderAt, grid *bitgrid.Grid, top int, buf []byte) bool {
	n, err := file.ReadAt(buf, r.Offset+int64(top)*int64(r.Bytes))
	if err != nil && !errors.Is(err, io.EOF) {
		return false
	}
	for i := range len(buf) / r.Bytes {
		if !r.Pack(grid.Row(top+i), buf[min(i*r.Bytes, n):min((i+1)*r.Bytes, n)]) {
			return false
		}
	}
	return true
}
