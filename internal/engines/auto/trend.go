package auto

const (
	// A soup is burning if, in the latter half of its run, its population or its cost
	// has fallen to these shares. Costs are noisier.
	burningPopulation = 0.95
	burningCost       = 0.7
)

// trend tells whether a steady engine's cost can be trusted to last. A burning soup's
// cannot, and HashLife is at its worst there.
type trend struct {
	age        int64 // at the last sample, or 0
	cost       float64
	population float64
	lasting    bool
}

// due reports whether the run is twice as old as at the last sample.
func (t *trend) due(age int64) bool { return age/2 >= t.age }

func (t *trend) sample(age int64, cost, population float64) {
	burning := population < burningPopulation*t.population || cost < burningCost*t.cost
	t.lasting = t.age > 0 && !burning
	t.age = age
	t.cost = cost
	t.population = population
}
