package batch

const (
	// markEvery is the generations between a history's marks. A repeat is noticed
	// fewer than this many after it happens.
	markEvery = 32
	// maxAge is as far as a history goes, which bounds the marks' memory.
	maxAge = 1 << 20

	// keptBoards is how many of the latest marks keep their boards, to replay from.
	keptBoards = 16
	// keptHashes is how many of the latest generations keep their hashes.
	keptHashes = 1 << 14

	filterBits = 15
)

// history remembers a run of which every generation is hashed. A hash that equals a
// mark's suggests a period, and the hashes before it the first generation to come
// again. The caller proves both, by replaying from the boards kept here.
type history struct {
	hashes [keptHashes]uint64 // by generation, in a ring
	marks  map[uint64]int64   // the generation of each marked hash
	// filter has a bit set for each mark, and spares nearly all look-ups.
	filter [1 << filterBits / 64]uint64
	last   int64    // the latest mark's generation
	boards []uint64 // the first board, then a ring of the marks' boards
}

// newHistory returns one for boards of that many words.
func newHistory(boardWords int) *history {
	return &history{marks: map[uint64]int64{}, boards: make([]uint64, (1+keptBoards)*boardWords)}
}

// historyBytes returns the most memory that a history of that many generations takes.
func historyBytes(boardWords int, generations int64) int64 {
	const bytesPerMark = 48
	return 8*int64((1+keptBoards)*boardWords+keptHashes) + min(generations, maxAge)/markEvery*bytesPerMark
}

// reset readies h for another run.
func (h *history) reset() {
	if len(h.marks) > 1024 { // clearing a map costs as much as its greatest size
		h.marks = map[uint64]int64{}
	}
	clear(h.marks)
	clear(h.filter[:])
}

func filterBit(hash uint64) uint64 { return hash * 0x9e3779b97f4a7c15 >> (64 - filterBits) }

// note records a generation's hash, and reports whether a mark may have it too.
func (h *history) note(generation int64, hash uint64) bool {
	h.hashes[uint64(generation)%keptHashes] = hash
	bit := filterBit(hash)
	return h.filter[bit/64]>>(bit%64)&1 != 0
}

// mark makes a mark of a generation that has been noted.
func (h *history) mark(generation int64) {
	hash := h.hashes[generation%keptHashes]
	bit := filterBit(hash)
	h.filter[bit/64] |= 1 << (bit % 64)
	h.marks[hash] = generation
	h.last = generation
}

// board returns the storage for a mark's board.
func (h *history) board(generation int64) []uint64 {
	words, slot := len(h.boards)/(1+keptBoards), 0
	if generation > 0 {
		slot = 1 + int(generation/markEvery%keptBoards)
	}
	return h.boards[slot*words:][:words]
}

// keptBefore returns the latest generation, up to that one, whose board is kept.
func (h *history) keptBefore(generation int64) int64 {
	if mark := min(h.last, generation-generation%markEvery); h.last-mark < keptBoards*markEvery {
		return mark
	}
	return 0
}

// suggest returns how the run seems to have settled, or a period of 0 unless the
// generation just noted has a mark's hash. settledAt is negative if the period is too
// long to tell it.
func (h *history) suggest(generation int64) (settledAt, period int64) {
	mark, found := h.marks[h.hashes[generation%keptHashes]]
	if !found {
		return 0, 0
	}
	period = generation - mark
	if period+markEvery >= keptHashes {
		return -1, period
	}
	first := mark
	for first > 0 && h.hashes[(first-1)%keptHashes] == h.hashes[(first-1+period)%keptHashes] {
		first--
	}
	return first, period
}
