package rule

import (
	"encoding/base64"
	"errors"
	"strconv"
	"strings"
)

// Two notations give a rule's table outright: MAP and Wolfram's.

// mapShapes are the cells that a MAP rule may depend on, the fewest first.
var mapShapes = [...]int{vonNeumann | centre, hexagonal | centre, everyCell}

// mapIndex returns the place of a neighbourhood in the table of a shape: its bits,
// without those that the shape lacks.
func mapIndex(cells, shape int) int {
	index := 0
	for cell := nw; cell != 0; cell >>= 1 {
		if shape&cell != 0 {
			index = index<<1 | population(cells&cell)
		}
	}
	return index
}

func mapBytes(shape int) int { return 1 << population(shape) / 8 }

// parseMap reads what follows "MAP": the table in base 64, high bit first.
func parseMap(text string) (Rule, error) {
	results, err := base64.RawStdEncoding.DecodeString(strings.TrimSuffix(text, "=="))
	for _, shape := range mapShapes {
		if err == nil && len(results) == mapBytes(shape) {
			return FromFunc(func(cells int) bool {
				i := mapIndex(cells, shape)
				return results[i/8]&(0x80>>(i%8)) != 0
			}), nil
		}
	}
	return Rule{}, errors.New("MAP must be followed by 86, 22 or 6 characters of base 64")
}

// mapString returns the shortest MAP spelling.
func (r Rule) mapString() string {
	var shape int
	for _, shape = range mapShapes {
		if r == FromFunc(func(cells int) bool { return r.Apply(cells & shape) }) {
			break
		}
	}
	results := make([]byte, mapBytes(shape))
	for cells := range Neighbourhoods {
		if i := mapIndex(cells, shape); r.Apply(cells) {
			results[i/8] |= 0x80 >> (i % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(results)
}

const rowAbove = 6 // the shift that brings it to the low bits of a neighbourhood

// wolfram returns an elementary rule as Golly runs it, with time going down the
// board: live cells stay, and others are born according to the three above them.
func wolfram(number uint8) Rule {
	return FromFunc(func(cells int) bool {
		return cells&centre != 0 || number>>(cells>>rowAbove)&1 != 0
	})
}

// parseWolfram reads what follows "W".
func parseWolfram(text string) (Rule, error) {
	number, err := strconv.ParseUint(text, 10, 8)
	if err != nil || number%2 != 0 {
		return Rule{}, errors.New("W must be followed by an even number from 0 to 254")
	}
	return wolfram(uint8(number)), nil
}

// wolframNumber returns the n for which r is Wn, if there is one.
func (r Rule) wolframNumber() (number uint8, ok bool) {
	for above := 1; above < 8; above++ {
		if r.Apply(above << rowAbove) {
			number |= 1 << above
		}
	}
	return number, r == wolfram(number)
}
