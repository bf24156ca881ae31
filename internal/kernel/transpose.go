package kernel

// Transpose transposes the 32x32 matrices of bits that the 32 vectors of Woven
// hold in the low and the high half of each lane: bit j of vector i changes places
// with bit i of vector j.
func (k Kernel) Transpose(job *Weave) { k.transposeRuns(job) }
