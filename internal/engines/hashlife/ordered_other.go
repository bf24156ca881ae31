//go:build !amd64 || race

package hashlife

const storesAreOrdered = false
