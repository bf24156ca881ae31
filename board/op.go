package board

// Op says how cells are combined with those that are there already.
type Op uint8

// The operations. Each gives a cell's new state from its old one and the source's.
const (
	Or     Op = iota // alive if either is
	Xor              // alive if just one is
	Copy             // the source's
	And              // alive if both are
	AndNot           // alive if the old one is, and the source's is not
)

// Apply combines 64 cells at once.
func (op Op) Apply(old, source uint64) uint64 {
	switch op {
	case Xor:
		return old ^ source
	case Copy:
		return source
	case And:
		return old & source
	case AndNot:
		return old &^ source
	}
	return old | source
}
