package rule

import (
	"fmt"
	"strings"
)

// String returns Golly's canonical spelling in the first notation that can express
// r, of "B36/S23", "B13/S012V", "B2/S34H", "B2-a/S12", "W30" and "MAP...".
func (r Rule) String() string {
	for _, notation := range []struct {
		neighbours int
		suffix     string
	}{{moore, ""}, {vonNeumann, "V"}, {hexagonal, "H"}} {
		birth, survival := r.counts(notation.neighbours)
		if r == totalistic(notation.neighbours, birth, survival) {
			return "B" + digitsOf(birth) + "/S" + digitsOf(survival) + notation.suffix
		}
	}
	if r.IsIsotropic() {
		return "B" + r.conditions(0) + "/S" + r.conditions(centre)
	}
	if number, ok := r.wolframNumber(); ok {
		return fmt.Sprint("W", number)
	}
	return r.mapString()
}

func digitsOf(mask uint16) string {
	var digits strings.Builder
	for count := range byte(9) {
		if mask>>count&1 != 0 {
			digits.WriteByte('0' + count)
		}
	}
	return digits.String()
}
