package kernel

type spinJob struct {
	gates int
	//nolint:unused // by the assembly
	sink [MaxLanes]uint64
}

// Spin runs about that many logic instructions on registers alone, and returns
// the cells that Life's circuit would have stepped with them. Timed, it gives
// the logic ceiling: the speed of a kernel with no loads, stores or shifts.
// Plain Go has none, and returns 0.
func (k Kernel) Spin(gates int) (cells float64) {
	k.spin(&spinJob{gates: gates})
	return float64(gates) * [...]float64{Generic: 0, NEON: 128 / 14., AVX2: 256 / 15.5, AVX512: 512 / 8.}[k]
}

func spinGeneric(*spinJob) {}
