package repeat

import "slices"

type stage uint8

// The stages of a search. Checkpoints hold these numbers.
const (
	marking   stage = iota // stepping from mark to mark
	probing                // stepping singly from the last mark
	replaying              // looking for the first generation that comes again after Period
	ending                 // going to the cap, within which nothing repeats
	done
)

// State is what a search has learnt, as a record of under 400 kB for
// encoding/json. Its generations count from the first board, and its zero value
// is the start.
type State struct {
	Stage stage  `json:"stage"`
	Marks []mark `json:"marks,omitempty"`
	// Pulse is the populations of the generations just stepped singly, the last
	// of which is Counted.
	Pulse   pulse `json:"pulse"`
	Counted int64 `json:"counted"`
	// Unsettled is a generation by which no board has come again.
	Unsettled int64 `json:"unsettled"`
	// Period is the shortest that the probe has found, or 0, and Match the mark
	// that gave it.
	Period int64 `json:"period"`
	Match  int64 `json:"match"`
	// Oldest is the first mark whose pulse the probe has met.
	Oldest int64 `json:"oldest"`
	// In the replay, settled_at is from Low to High.
	Low  int64 `json:"low"`
	High int64 `json:"high"`
	// Refuted lists each Match and Period whose boards turned out to differ.
	Refuted [][2]int64 `json:"refuted,omitempty"`
}

// lastMark returns the zero mark if there is none.
func (s *State) lastMark() mark {
	if len(s.Marks) == 0 {
		return mark{}
	}
	return s.Marks[len(s.Marks)-1]
}

// addMark also thins the earlier marks out to m's spacing.
func (s *State) addMark(m mark) {
	gap := spacing(m.Age)
	s.Marks = append(slices.DeleteFunc(s.Marks, func(old mark) bool { return old.Age%gap != 0 }), m)
}

func (s State) clone() State {
	s.Marks, s.Refuted = slices.Clone(s.Marks), slices.Clone(s.Refuted)
	return s
}

func (s State) valid() bool {
	if s.Stage > done || min(s.Unsettled, s.Period, s.Match, s.Low, s.High) < 0 {
		return false
	}
	if slices.ContainsFunc(s.Marks, func(m mark) bool { return len(m.Bands) > maxBands }) {
		return false
	}
	return (s.Stage != probing || len(s.Marks) > 0) && (s.Stage != replaying || s.Period > 0)
}
