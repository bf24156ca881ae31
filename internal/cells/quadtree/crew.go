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

// Run has the crew do that many parts. It stops early if ctx is cancelled, though
// not before it has done some.
func (c Crew) Run(ctx context.Context, parts int, do func(part int)) error {
	next := 0
	return c.resume(ctx, &next, parts, do)
}

// resume is Run for the parts from *next up to end. It leaves *next where to go on.
func (c Crew) resume(ctx context.Context, next *int, end int, do func(part int)) error {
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
