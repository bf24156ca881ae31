package exec

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// permissions returns those of the page at an address, such as "r-xp", or "".
func permissions(t *testing.T, address uintptr) string {
	maps, err := os.ReadFile("/proc/self/maps")
	require.NoError(t, err)
	for line := range strings.Lines(string(maps)) {
		var from, to uintptr
		var flags string
		_, err := fmt.Sscanf(line, "%x-%x %s", &from, &to, &flags)
		require.NoError(t, err)
		if from <= address && address < to {
			return flags
		}
	}
	return ""
}

func TestCodeIsNotWritableAndIsFreed(t *testing.T) {
	code, err := Load([]byte{0})
	require.NoError(t, err)
	address := code.entry
	require.Equal(t, "r-xp", permissions(t, address))
	runtime.KeepAlive(code)
	require.Eventually(t, func() bool {
		runtime.GC()
		return permissions(t, address) != "r-xp"
	}, time.Minute, time.Millisecond)
}
