package capi

import "encoding/json"

// operation takes and gives JSON.
type operation func(c *call, arguments []byte) (json.RawMessage, error)

// direct are the operations that nothing can stop. They run on the caller's own thread, since
// handing one to another and back takes longer than most of them do.
var direct = map[string]operation{
	"open":     retried(typed(open)),
	"close":    typed(closeWorld),
	"states":   typed(statesOfRule),
	"classics": typed(classics),

	"stops":       typed(stops),
	"count_stops": typed(countStops),

	"equal":   onTwoWorlds(equal),
	"paste":   onTwoWorlds(paste),
	"combine": retried(onTwoWorlds(combine)),

	"transform":  retried(onWorld(transform)),
	"describe":   onWorld(describe),
	"population": onWorld(population),
	"bounds":     onWorld(bounds),
	"hash":       onWorld(hash),
	"read":       onWorld(read),
	"write":      onWorld(write),
	"fill":       onWorld(fill),
	"points":     onWorld(points),
	"add_points": onWorld(addPoints),
}

// stoppable are the operations that end early if their call does.
var stoppable = map[string]operation{
	"search":   typed(search),
	"ensemble": typed(runEnsemble),

	"step_batch":       onBatch(stepBatch),
	"settle_batch":     onBatch(settleBatch),
	"batch_trajectory": onBatch(batchTrajectory),
	"batch_series":     onBatch(batchSeries),
	"identify_many":    typed(identifyMany),
	"take_many":        typed(takeMany),
	"count_many":       typed(countMany),

	"find":    typed(find),
	"replace": retried(typed(replace)),

	"step":       onWorld(step),
	"settle":     onWorld(settle),
	"reach":      onWorld(reach),
	"trajectory": onWorld(trajectory),
	"series":     onWorld(populations),
	"identify":   onWorld(identify),
	"census":     onWorld(takeCensus),
	"places":     onWorld(places),
	"components": onWorld(components),
	"save":       onWorld(saveFile),
	"encode":     onWorld(encode),
	"animate":    onWorld(animate),
}

// nothing is the arguments or result of an operation that has none.
type nothing struct{}

func typed[Arguments, Result any](f func(*call, Arguments) (Result, error)) operation {
	return func(c *call, text []byte) (json.RawMessage, error) {
		var arguments Arguments
		if err := json.Unmarshal(text, &arguments); err != nil {
			return nil, err
		}
		result, err := f(c, arguments)
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	}
}

// onWorld makes an operation that holds the World which its argument "world" names.
func onWorld[Arguments, Result any](f func(*call, *world, Arguments) (Result, error)) operation {
	return func(c *call, text []byte) (json.RawMessage, error) {
		var target struct{ World int64 }
		if err := json.Unmarshal(text, &target); err != nil {
			return nil, err
		}
		w, err := c.hold(target.World)
		if err != nil {
			return nil, err
		}
		defer w.release()
		return typed(func(c *call, arguments Arguments) (Result, error) { return f(c, w, arguments) })(c, text)
	}
}

// onTwoWorlds is onWorld for the arguments "world" and "other".
func onTwoWorlds[Result any](f func(w, other *world, a pairArguments) (Result, error)) operation {
	return typed(func(c *call, a pairArguments) (none Result, err error) {
		w, other, release, err := c.holdBoth(a.World, a.Other)
		if err != nil {
			return none, err
		}
		defer release()
		return f(w, other, a)
	})
}
