package auto

import "github.com/life-torus/life-torus/internal/cells/dense"

// sampleSide is the side of the squares whose activity is counted, which is about
// how finely the sparse engine sleeps.
const sampleSide = 32

// sample returns a few bands of sampleSide rows, spread evenly down the board.
func sample(rows dense.Rows) (bands [][]uint64) {
	width, height := rows.Size()
	stride, count := dense.Stride(width), min(max(height/512, 1), 8)
	for i := range count {
		band, top := make([]uint64, sampleSide*stride), (2*i+1)*height/(2*count)
		for y := range sampleSide {
			rows.ReadRow((top+y)%height, band[y*stride:][:stride])
		}
		bands = append(bands, band)
	}
	return bands
}

// activity returns the share of the squares in two samples that differ.
func activity(before, after [][]uint64) float64 {
	changed, stride := 0, len(before[0])/sampleSide
	for i, band := range before {
		for x := range stride {
			var differ uint64
			for at := x; at < len(band); at += stride {
				differ |= band[at] ^ after[i][at]
			}
			changed += int(min(differ>>sampleSide, 1) + min(differ<<sampleSide, 1))
		}
	}
	return float64(changed) / float64(2*stride*len(before))
}
