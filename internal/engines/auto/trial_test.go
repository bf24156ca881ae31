package auto

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestATrialFromItsOfferToItsFailure(t *testing.T) {
	tr := newTrial(10, 0)
	tr.setSteadyCost(0.001, 100)
	tr.compareAt = 1000

	limit, ok := tr.nextLeap(0)
	require.True(t, ok)
	require.Equal(t, timeLimit{seconds: 0.5, showProgress: true}, limit, "its cache is full by then")

	tr.record(1000, 5)
	require.InDelta(t, 4, tr.loss(), 1e-9)
	require.False(t, tr.failed())

	tr.followPopulation(200)
	require.InDelta(t, 3, tr.loss(), 1e-9)

	tr.record(0, 7)
	_, ok = tr.nextLeap(12)
	require.False(t, ok)
	require.True(t, tr.failed())

	tr.prolong(1)
	require.Greater(t, tr.margin(), float64(compareSpacing))
}

func TestATrialThatIsAheadLeapsUndisturbedUntilTheNextComparison(t *testing.T) {
	tr := newTrial(10, 0)
	tr.compareAt = 30
	tr.startAfresh(1000)
	limit, ok := tr.nextLeap(10)
	require.True(t, ok)
	require.Equal(t, timeLimit{seconds: 20}, limit)

	tr.review(-1, 5)
	require.False(t, tr.failed(), "even if the budget is spent and the comparison slow")
}

func TestATrendLastsOnceTheLatterHalfOfTheRunIsLevel(t *testing.T) {
	const settled = 1000
	var tr trend
	for age := int64(10); !tr.lasting; age++ {
		require.Less(t, age, int64(3*settled))
		if tr.due(age) {
			tr.add(reading{age: age, cost: 1, population: 1e6 / float64(min(age, settled))})
		}
		require.False(t, tr.lasting && age < 2*settled*burningPopulation, "at %d", age)
	}
}

func TestAFailedTrialRaisesThePriceOfTheNextUntilThePatternIsTwiceAsOld(t *testing.T) {
	var b budget
	first, before := b.leastOffer(100, 0), b.allowance(0, 100, trialShare)
	b.remember(5, 4, 100)
	require.InDelta(t, before-4, b.allowance(0, 100, trialShare), 1e-9)
	require.Equal(t, 10.0, b.leastOffer(199, 0))
	require.Equal(t, first, b.leastOffer(200, 0))
}
