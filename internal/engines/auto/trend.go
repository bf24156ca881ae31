package auto

const (
	// A soup is burning if, in the latter half of its run, its population or its cost
	// has fallen to these shares. Costs are noisier.
	burningPopulation = 0.95
	burningCost       = 0.7
	// A reading is due when the last is one part in readingSpacing of the run ago.
	readingSpacing = 5
)

// trend tells whether a steady engine's cost can be trusted to last. A burning soup's
// cannot, and HashLife is at its worst there.
type trend struct {
	readings []reading // the oldest first
	lasting  bool
}

type reading struct {
	age              int64
	cost, population float64
}

func (t *trend) due(age int64) bool {
	return len(t.readings) == 0 || age-t.readings[len(t.readings)-1].age >= age/readingSpacing
}

// add compares a reading with the last one that is at most half as old.
func (t *trend) add(now reading) {
	t.readings = append(t.readings, now)
	for len(t.readings) > 1 && t.readings[1].age <= now.age/2 {
		t.readings = t.readings[1:]
	}
	then := t.readings[0]
	burning := now.population < burningPopulation*then.population || now.cost < burningCost*then.cost
	t.lasting = then.age <= now.age/2 && !burning
}
