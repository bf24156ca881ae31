//go:build amd64 || arm64

package pool

// pause tells the CPU that it is spinning, which spares its other hardware thread.
func pause()
