//go:build !amd64

package hashlife

func hasFastLookUp() bool { return false }

func lookUpFast(*table, []key, []id, []uint32, bool) int {
	panic("hashlife: no fast look-up on this CPU")
}
