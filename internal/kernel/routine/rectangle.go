package routine

import "github.com/life-torus/life-torus/internal/kernel/asm"

// The dense engine's routines that work on each vector of a rectangle.

// eachVector emits two loops over the job's Rows and Columns. body gets the
// vector's place after each of starts, and endRow runs after each row.
func (f builder) eachVector(starts []value, carried []*value, body func(places []value), endRow func()) {
	stride, columns := f.Times(f.Arg("Stride"), f.Width), f.Times(f.Arg("Columns"), f.Width)
	for _, start := range starts {
		f.Advance(start, -f.Width)
	}
	f.Loop(f.Arg("Rows"), 1, carried, func() {
		offset := f.Clone(columns)
		f.Loop(offset, f.Width, carried, func() {
			var places []value
			for _, start := range starts {
				places = append(places, f.Indexed(start, offset, 1))
			}
			body(places)
		})
		endRow()
		for _, start := range starts {
			f.AdvanceBy(start, stride, 1)
		}
	})
}

func (f builder) splice() {
	keep, shift := f.Broadcast(f.Arg("Keep")), f.LeftShifter(f.Broadcast(f.Arg("Shift")))
	f.eachVector([]value{f.Arg("To"), f.Arg("From")}, nil, func(places []value) {
		f.Store(f.OrAnd(shift(places[1]), places[0], keep), places[0])
	}, func() {})
}

func (f builder) count() {
	mask := f.Broadcast(f.Arg("Mask"))
	bytes, total := f.Zero(), f.Zero()
	countBytes := f.BitCounter(mask)
	f.eachVector([]value{f.Arg("Cells")}, []*value{&bytes, &total}, func(places []value) {
		bytes = f.AddBytes(bytes, countBytes(places[0]))
	}, func() {
		total = f.Add(total, f.SumBytes(bytes))
		bytes = f.Zero()
	})
	f.Store(total, asm.At(f.ArgAddress("Lanes")))
}
