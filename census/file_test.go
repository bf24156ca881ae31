package census

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzHaulRecord(f *testing.F) {
	f.Add(`{"record_version":1,"seed":"a","symmetry":"C1","rule":"B3/S23","soups":2,"shard":0,"shards":1,` +
		`"longest":[{"soup":1,"lifespan":9}],"objects":[{"apgcode":"xp2_7","count":4,"samples":[1,0]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		first, err := parseRecord([]byte(text))
		if err != nil {
			return
		}
		written, err := json.Marshal(recordOf(first, recordVersion))
		require.NoError(t, err)
		second, err := parseRecord(written)
		require.NoError(t, err)
		again, err := json.Marshal(recordOf(second, recordVersion))
		require.NoError(t, err)
		require.Equal(t, string(written), string(again))
	})
}
