//go:build !amd64

package text

func pack(dst []uint64, src []byte, dead, alive uint64) int {
	return packGeneric(dst, src, dead, alive)
}
