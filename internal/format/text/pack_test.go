package text

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPackingStopsAtTheWordWithAStrayByte(t *testing.T) {
	const words = 3
	random := rand.New(rand.NewPCG(1, 2))
	for _, letters := range [][2]byte{{0, 1}, {'-', 'X'}, {0, 255}} {
		for stray := range 64*words + 1 {
			src, want := make([]byte, 64*words+1), make([]uint64, words+1)
			for i := range src {
				cell := random.IntN(2)
				src[i] = letters[cell]
				want[i/64] |= uint64(cell) << (i % 64)
			}
			src[stray] = 7
			for _, pack := range []func([]uint64, []byte, uint64, uint64) int{pack, packGeneric} {
				got := make([]uint64, words)
				done := pack(got, src, uint64(letters[0])*eachByte, uint64(letters[1])*eachByte)
				require.Equal(t, want[:stray/64], got[:done])
			}
		}
	}
}

func TestSpellingGivesALetterForEachCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	speller := Alphabet{Dead: '-', Alive: 'X'}.Speller()
	for words := range 4 {
		src, want := make([]uint64, words), bytes.Repeat([]byte("?"), 64*words+1)
		for i := range 64 * words {
			cell := random.IntN(2)
			src[i/64] |= uint64(cell) << (i % 64)
			want[i] = "-X"[cell]
		}
		for _, spell := range []func([]byte, []uint64, *Speller){spell, spellGeneric} {
			got := bytes.Repeat([]byte("?"), len(want))
			spell(got, src, speller)
			require.Equal(t, want, got)
		}
	}
}

// BenchmarkAlphabet converts more letters than any cache holds.
func BenchmarkAlphabet(b *testing.B) {
	alphabet := Alphabet{Dead: 0, Alive: 1}
	letters, words := make([]byte, 64<<20), make([]uint64, 1<<20)
	speller := alphabet.Speller()
	speller.Spell(letters, words)
	run := func(name string, convert func()) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(letters)))
			for b.Loop() {
				convert()
			}
		})
	}
	run("pack", func() { alphabet.Pack(words, letters) })
	run("spell", func() { speller.Spell(letters, words) })
}
