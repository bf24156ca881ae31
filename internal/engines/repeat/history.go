package repeat

const (
	// MarkEvery is the generations between a History's marks. A repeat is noticed
	// fewer than this many after it happens.
	MarkEvery = 32
	// MaxAge is as far as a History goes, which bounds the marks' memory.
	MaxAge = 1 << 20

	// keptBoards is how many of the latest marks keep their boards, to replay from.
	keptBoards = 16
	// keptHashes is how many of the latest generations keep their hashes.
	keptHashes = 1 << 14

	filterBits = 15
)

// History remembers a run of which every generation is hashed. A hash that equals a
// mark's suggests a period, and the hashes before it the first generation to come
// again. The caller proves both, by replaying from the boards kept here.
type History struct {
	hashes [keptHashes]uint64 // by generation, in a ring
	marks  map[uint64]int64   // the generation of each marked hash
	// filter has a bit set for each mark, and spares nearly all look-ups.
	filter [1 << filterBits / 64]uint64
	last   int64    // the latest mark's generation
	boards []uint64 // the first board, then a ring of the marks' boards
}

// NewHistory returns one for boards of that many words.
func NewHistory(boardWords int) *History {
	return &History{marks: map[uint64]int64{}, boards: make([]uint64, (1+keptBoards)*boardWords)}
}

// HistoryBytes returns the most memory that a History of that many generations takes.
func HistoryBytes(boardWords int, generations int64) int64 {
	const bytesPerMark = 48
	return 8*int64((1+keptBoards)*boardWords+keptHashes) + min(generations, MaxAge)/MarkEvery*bytesPerMark
}

// Reset readies h for another run.
func (h *History) Reset() {
	if len(h.marks) > 1024 { // clearing a map costs as much as its greatest size
		h.marks = map[uint64]int64{}
	}
	clear(h.marks)
	clear(h.filter[:])
}

func filterBit(hash uint64) uint64 { return hash * 0x9e3779b97f4a7c15 >> (64 - filterBits) }

// Note records a generation's hash, and reports whether a mark may have it too.
func (h *History) Note(generation int64, hash uint64) bool {
	h.hashes[uint64(generation)%keptHashes] = hash
	bit := filterBit(hash)
	return h.filter[bit/64]>>(bit%64)&1 != 0
}

// Mark makes a mark of a generation that has been noted.
func (h *History) Mark(generation int64) {
	hash := h.hashes[generation%keptHashes]
	bit := filterBit(hash)
	h.filter[bit/64] |= 1 << (bit % 64)
	h.marks[hash] = generation
	h.last = generation
}

// Board returns the storage for a mark's board.
func (h *History) Board(generation int64) []uint64 {
	words, slot := len(h.boards)/(1+keptBoards), 0
	if generation > 0 {
		slot = 1 + int(generation/MarkEvery%keptBoards)
	}
	return h.boards[slot*words:][:words]
}

// KeptBefore returns the latest generation, up to that one, whose board is kept.
func (h *History) KeptBefore(generation int64) int64 {
	if mark := min(h.last, generation-generation%MarkEvery); h.last-mark < keptBoards*MarkEvery {
		return mark
	}
	return 0
}

// Suggest returns how the run seems to have settled, if the generation just noted
// has a mark's hash. SettledAt is negative if the period is too long to tell it.
func (h *History) Suggest(generation int64) (r Result, found bool) {
	mark, found := h.marks[h.hashes[generation%keptHashes]]
	if !found {
		return Result{}, false
	}
	period := generation - mark
	if period+MarkEvery >= keptHashes {
		return Result{SettledAt: -1, Period: period}, true
	}
	first := mark
	for first > 0 && h.hashes[(first-1)%keptHashes] == h.hashes[(first-1+period)%keptHashes] {
		first--
	}
	return Result{SettledAt: first, Period: period}, true
}
