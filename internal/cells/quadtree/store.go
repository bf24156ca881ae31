package quadtree

import (
	"context"
	"fmt"
	"math/bits"
	"sync"
	"unsafe"

	"github.com/life-torus/life-torus/board"
	"github.com/life-torus/life-torus/internal/sys/memory"
)

const (
	slotShift = 5
	slotBytes = 1 << slotShift
	// NodeBytes is what room for one node costs: its slot, two entries of the
	// index, and a byte that covers the bitmaps.
	NodeBytes = slotBytes + 2*4 + 1

	chunkShift = 16
	chunkSlots = 1 << chunkShift
	// Chunks are allocated up to 32 MiB at a time, to get huge pages.
	pieceSlots = 16 * chunkSlots

	firstCapacity = 1 << 9
	// An entry of the index has 31 bits for an ID.
	maxCapacity = 1 << 31
)

// Store holds nodes, each once. Nodes never move, and only Sweep frees them.
//
// Whoever adds nodes makes Room for them first, so that the calls that add them
// cannot fail. A Store that nobody is changing may be read by many goroutines.
type Store struct {
	// Slot i is 32*(i%chunkSlots) bytes into chunks[i/chunkSlots]. Slot 0 is all
	// zeros, which reads as the empty Leaf and as a Branch of empty kids.
	chunks []unsafe.Pointer
	index  index
	pass   pass

	count    int   // slots in use
	capacity int   // slots that the index and bitmaps have room for, a multiple of 64
	limit    int64 // in bytes

	// Free slots are handed out in ascending order, a word of taken at a time.
	taken, isLeaf bitmap
	word          int    // the word of taken that is being handed out
	spare         uint64 // its slots that are still free, though taken has them

	counting sync.Mutex // guards every Branch's population
}

// NewStore returns an empty store that will not grow past maxMemory bytes, or
// for 0 past the default limit.
func NewStore(maxMemory int64) *Store {
	s := &Store{limit: memory.Limit(maxMemory), count: 1, spare: ^uint64(1), taken: bitmap{^uint64(0)}}
	s.Grow(max(64, min(firstCapacity, s.MaxCapacity())))
	s.index.filled = s.capacity
	return s
}

// Len returns the number of nodes.
func (s *Store) Len() int { return s.count }

// Capacity returns how many nodes fit without growing.
func (s *Store) Capacity() int { return s.capacity }

// MaxCapacity returns how many nodes fit in the memory limit.
func (s *Store) MaxCapacity() int { return int(min(s.limit/NodeBytes, maxCapacity)) &^ 63 }

// Room returns how many nodes can be added before the store must grow.
func (s *Store) Room() int { return s.capacity - s.count }

func (s *Store) slot(id ID) unsafe.Pointer {
	return unsafe.Add(s.chunks[id>>chunkShift], uintptr(id%chunkSlots)*slotBytes)
}

// Branch returns a node above LeafLevel. The pointer is valid until the store grows.
func (s *Store) Branch(id ID) *Branch { return (*Branch)(s.slot(id)) }

// Leaf returns a node of LeafLevel. The pointer is valid until the store grows.
func (s *Store) Leaf(id ID) *Leaf { return (*Leaf)(s.slot(id)) }

// Reserve makes room for n more nodes by growing, or returns ErrFull's error.
func (s *Store) Reserve(n int) error {
	if s.Room() >= n {
		return nil
	}
	if s.count+n > s.MaxCapacity() {
		return s.ErrFull()
	}
	s.Grow(min(max(s.NextCapacity(), s.count+n+63), s.MaxCapacity()))
	return s.Reindex(context.Background())
}

// ErrFull returns the error, which wraps board.ErrMemory, for cells that do not
// fit in the store.
func (s *Store) ErrFull() error {
	return fmt.Errorf("%w: the pattern's quadtree outgrows the limit of %s",
		board.ErrMemory, memory.Format(float64(min(s.limit, maxCapacity*NodeBytes))))
}

// NextCapacity returns the capacity that is best to grow to, limits aside.
// Every growth rebuilds the index, so a small store takes long strides.
func (s *Store) NextCapacity() int {
	if s.capacity < pieceSlots {
		return 4 * s.capacity
	}
	return 2 * s.capacity
}

// Grow raises the capacity. Nodes cannot be added until Reindex has succeeded.
func (s *Store) Grow(capacity int) {
	capacity &^= 63
	// Only a last chunk can be short, and is replaced by a longer one.
	if last := s.capacity >> chunkShift; last < len(s.chunks) {
		old := unsafe.Slice((*uint64)(s.chunks[last]), s.capacity%chunkSlots*slotBytes/8)
		longer := memory.Words(min(capacity-last*chunkSlots, chunkSlots) * slotBytes / 8)
		copy(longer, old)
		s.chunks[last] = unsafe.Pointer(&longer[0])
	}
	s.capacity = capacity
	if len(s.chunks) == 0 {
		s.addChunks()
	}
	s.taken, s.isLeaf = s.taken.grown(capacity), s.isLeaf.grown(capacity)
	s.index.resize(capacity)
}

func (s *Store) addChunks() {
	slots := min(s.capacity-len(s.chunks)*chunkSlots, pieceSlots)
	piece := memory.Words(slots * slotBytes / 8)
	for i := 0; i < len(piece); i += chunkSlots * slotBytes / 8 {
		s.chunks = append(s.chunks, unsafe.Pointer(&piece[i]))
	}
}

// allocate returns a free slot, which may hold anything.
func (s *Store) allocate() ID {
	if s.spare == 0 {
		s.findSpare()
	}
	id := s.word*64 + bits.TrailingZeros64(s.spare)
	s.spare &= s.spare - 1
	s.count++
	return ID(id)
}

func (s *Store) findSpare() {
	for s.spare == 0 {
		s.word++
		s.spare, s.taken[s.word] = ^s.taken[s.word], ^uint64(0)
	}
	if s.word*64>>chunkShift == len(s.chunks) {
		s.addChunks()
	}
}

// inUse returns which of the 64 slots from 64*word hold nodes, slot 0 aside.
func (s *Store) inUse(word int) uint64 {
	slots := s.taken[word]
	if word == s.word {
		slots &^= s.spare
	}
	if word == 0 {
		slots &^= 1
	}
	return slots
}

// bitmap has a bit for each slot.
type bitmap []uint64

func (b bitmap) has(id ID) bool { return b[id/64]>>(id%64)&1 != 0 }
func (b bitmap) set(id ID)      { b[id/64] |= 1 << (id % 64) }

func (b bitmap) grown(slots int) bitmap {
	longer := make(bitmap, slots/64)
	copy(longer, b)
	return longer
}
