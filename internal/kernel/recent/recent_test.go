package recent

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRemembersWithinItsBound(t *testing.T) {
	var c Cache[int, int]
	for key := range 3 * size {
		require.Equal(t, -key, c.Get(key, func() int { return -key }))
		require.Equal(t, -key, c.Get(key, func() int { return 1 }), "it is not made again")
	}
	require.Len(t, c.entries, size)
}
