//go:build !race

package hashlife

// storesAreOrdered says that other CPUs see plain stores in the order of the
// program, so that a bucket can be written without a fence for each word, and read
// in assembly. The race detector would understand neither.
const storesAreOrdered = true
