package quadtree

import "context"

// Crew calls do for each part below parts, in any order and on any goroutines,
// and returns when all are done.
type Crew func(parts int, do func(part int))

// Alone is the Crew of the calling goroutine.
func Alone(parts int, do func(part int)) {
	for part := range parts {
		do(part)
	}
}

// round is how many parts a Crew does between looks at a context.
const round = 256

// Run does the parts from *next up to end. It stops early if ctx is cancelled,
// though not before it has done some, and leaves *next where to go on.
func (c Crew) Run(ctx context.Context, next *int, end int, do func(part int)) error {
	for *next < end {
		first := *next
		parts := min(round, end-first)
		c(parts, func(part int) { do(first + part) })
		*next += parts
		if *next < end && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}
