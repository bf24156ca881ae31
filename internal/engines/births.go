package engines

import (
	"context"
	"errors"
	"math/big"

	"github.com/life-torus/life-torus/internal/cells/cellset"
	"github.com/life-torus/life-torus/internal/cells/series"
)

// BirthCounter is what an engine also offers if it can count births as it steps.
type BirthCounter interface {
	// StepCountingBirths may return errors.ErrUnsupported, and then has not stepped.
	StepCountingBirths(ctx context.Context) (births int64, err error)
}

// StepCountingBirths advances e by one generation, and counts the cells born in it.
// Unless e can do that itself, it takes a copy of the board, of at most maxMemory bytes.
// There may be an error although the step is done.
func StepCountingBirths(ctx context.Context, e Engine, maxMemory int64) (done int64, births *big.Int, err error) {
	if counter, ok := e.(BirthCounter); ok {
		n, err := counter.StepCountingBirths(ctx)
		if err == nil {
			return 1, big.NewInt(n), nil
		}
		if !errors.Is(err, errors.ErrUnsupported) {
			return 0, nil, err
		}
	}
	before, err := cellset.Copy(cellset.Live(e.Cells()), maxMemory)
	if err != nil {
		return 0, nil, err
	}
	if done, err := e.Step(ctx, 1); done == 0 {
		return 0, nil, err
	}
	births, _, err = series.Turnover(before, e.Cells())
	return 1, births, err
}
