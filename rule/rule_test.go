package rule_test

import (
	"errors"
	"fmt"
	"log"
	"math/bits"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/life-torus/life-torus/internal/testkit/property"
	"github.com/life-torus/life-torus/rule"
)

func Example() {
	r, err := rule.Parse("HighLife")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r, r.Next(false, 6), rule.Rule{})
	// Output: B36/S23 true B3/S23
}

func ExampleFromFunc() {
	const west = 32
	drift := rule.FromFunc(func(neighbourhood int) bool { return neighbourhood&west != 0 })
	fmt.Println(drift, drift.Apply(west), drift.IsIsotropic(), drift == drift.FlipY())
	// Output: MAPAP8A/w true false true
}

func ExampleRule_WithoutB0() {
	r, err := rule.Parse("B03/S23")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.WithoutB0())
	// Output: B1245678/S0145678 B56/S58
}

func mustParse(t *testing.T, spelling string) rule.Rule {
	t.Helper()
	r, err := rule.Parse(spelling)
	require.NoError(t, err)
	return r
}

// lifeAsMap is the example in Golly's help.
const lifeAsMap = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

func TestSpellings(t *testing.T) {
	for want, spellings := range map[string][]string{
		"B3/S23": {
			"Life", "LIFE", "Conway's Life", "23/3", " b3/s32 ", "B3/23", "23/B3",
			"23/3/2", "B3/S23/C2", "conways-life",
			"3/S23", "S23/3", "B3 / S23", "B3_S23", lifeAsMap, lifeAsMap + "==",
		},
		"B36/S23":      {"b36/s23", "B36S23", "S23/B36", "s23b36", "23/36", "HighLife"},
		"B37/S23":      {"DryLife"},
		"B234/S":       {"B234", "/234", "B234/"},
		"B2/S":         {"Seeds", "B22"},
		"B3678/S34678": {"DayAndNight", "Day & Night"},
		"B/S":          {"/", "B", "bs", "B/SH"},
		"B/S23":        {"S23", "23/"},
		"B3/S2-i34q":   {"tlife", "b3s2-i34q", "B3/S2-I34Q", "2-i34q/3"},
		"B2-a/S12":     {"Just Friends", "B2cekin/S12"},
		"B3/S23-a4ei6": {"B3_S23-a4ei6"},
		"B2cin/S":      {"B2nic/S", "B2n2ic"},
		"B4aceikny/S":  {"B4-qjrtwz/S"},
		"B3-jqry/S":    {"B3aceikn/S"},
		"B23/S":        {"B2aceikn3/S", "B2-3/S"},
		"B3/S":         {"B2-aceikn3/S"},
		"B2/S34H":      {"34/2h", "b2s34h"},
		"B13/S012V":    {"b13s012v"},
		"W30":          {"w30", "W030"},
		"MAPARYXfw":    {"mapARYXfw==", "MAPARYXfx"},
		"MAP/+/+Ag":    nil,
		"B/S012345678": {"W0"},
	} {
		for _, s := range append(spellings, want) {
			require.Equal(t, want, mustParse(t, s).String(), s)
		}
	}
}

func TestOtherRulesAreRefusedByName(t *testing.T) {
	for _, s := range []string{
		"B9/S", "B3/S23:T5,5", "23", "", "B3//S23", "B3/B4", "S3S4", "B3S23/",
		"B1a/S", "B5z/S", "B0c/S", "B2a-c/S", "B2a2-a/S", "B22a/S", "B7/SH", "B5/SV", "B2a/SH",
		"B3H/S23", "H", "W", "W31", "W256", "Banks-I", "MAP", "MAPARYX",
		lifeAsMap + "AA", "MAPARYXf!", "Ba/S",
		"Conway--", "-Life", "Li-fe", "Life'", "Life_", "High--Life", "Se eds", "B3/S23/2/2",
	} {
		_, err := rule.Parse(s)
		require.ErrorIs(t, err, errors.ErrUnsupported, s)
		require.ErrorContains(t, err, fmt.Sprintf("unsupported rule %q", s))
	}
}

func TestEveryNameIsADifferentRule(t *testing.T) {
	seen := map[rule.Rule]string{}
	for _, name := range rule.Names() {
		r := mustParse(t, name)
		require.Empty(t, seen[r], name)
		seen[r] = name
	}
}

func TestLifeLikeRulesCountNeighbours(t *testing.T) {
	require.Equal(t, rule.Rule{}, rule.New(1<<3, 1<<2|1<<3))
	property.Check(t, func(t *rapid.T) {
		masks := [2]uint16{rapid.Uint16Max(511).Draw(t, "birth"), rapid.Uint16Max(511).Draw(t, "survival")}
		r := rule.New(masks[0], masks[1])
		birth, survival := r.Masks()
		require.Equal(t, masks, [2]uint16{birth, survival})
		require.True(t, r.IsLifeLike() && r.IsIsotropic())
		for cells := range rule.Neighbourhoods {
			self, count := cells>>4&1, bits.OnesCount(uint(cells&^16))
			if want := masks[self]>>count&1 != 0; r.Apply(cells) != want || r.Next(self == 1, count) != want {
				t.Fatalf("%s is wrong for %09b", r, cells)
			}
		}
	})
	require.False(t, mustParse(t, "tlife").IsLifeLike())
}

func TestMirrors(t *testing.T) {
	copies := func(cell int) rule.Rule {
		return rule.FromFunc(func(cells int) bool { return cells&cell != 0 })
	}
	at := func(x, y int) int { return 256 >> (3*y + x) }
	for x := range 3 {
		for y := range 3 {
			r := copies(at(x, y))
			require.Equal(t, copies(at(2-x, y)), r.FlipX())
			require.Equal(t, copies(at(x, 2-y)), r.FlipY())
			require.Equal(t, copies(at(y, x)), r.Transpose())
		}
	}
}

// The examples are those of Golly's help.
func TestWithoutB0(t *testing.T) {
	for spelling, want := range map[string][2]string{
		"B3/S23":        {"B3/S23", "B3/S23"},
		"AntiLife":      {"B3/S23", "B3/S23"},
		"B0124-k/S1c25": {"B34k5678/S01e34678", "B367c/S4-k678"},
	} {
		even, odd := mustParse(t, spelling).WithoutB0()
		require.Equal(t, want, [2]string{even.String(), odd.String()})
	}
}

func FuzzParse(f *testing.F) {
	for _, s := range []string{"B3/S23", "23/36", "Life", "b3s2-i34q", "B2/S34H", "W30", "MAPARYXfw", lifeAsMap} {
		f.Add(s)
	}
	for _, s := range []string{
		"345/2/4V", "g3b2os2mh", "MAPARYXfw/3", "B2/S34HHistory", "W30Super", "5,34,45,34,58", "g4r2b5t9s7t9",
		"R2,C0,M1,S3..8,B0..4,NC", "R2,C3,S1,3-4,B2,N@891891", "r2b0000c0s0000f0z",
		"Day & Night", "brians-brain", "WireWorld", "BoscoHistory", "R1,C3,S2,B1,NH",
	} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		r, err := rule.Parse(s)
		if err != nil {
			require.NotContains(t, err.Error(), "\x1b")
			return
		}
		text, err := r.MarshalText()
		require.NoError(t, err)
		require.True(t, r == mustParse(t, string(text)), "%s", text)
		require.Equal(t, r.States() == 2 && r.Range() == 1, r == rule.FromFunc(r.Apply))
		require.Equal(t, r.String(), mustParse(t, " "+string(text)+"\n").String())
		if r.Range() > 20 { // a mirror image takes time for each neighbour
			return
		}
		for _, mirror := range []func(rule.Rule) rule.Rule{rule.Rule.FlipX, rule.Rule.FlipY, rule.Rule.Transpose} {
			if text, err := mirror(r).MarshalText(); err == nil {
				require.True(t, r == mirror(mustParse(t, string(text))), "%s", text)
			}
		}
		if even, odd := r.WithoutB0(); r.States() == 2 {
			require.False(t, even.HasB0() || odd.HasB0())
		}
	})
}
