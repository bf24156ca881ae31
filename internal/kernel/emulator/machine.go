package emulator

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/life-torus/life-torus/internal/kernel/asm"
)

type vector [8]uint64

func splat(word uint64) vector { return vector{word, word, word, word, word, word, word, word} }

func (v *vector) bytes() *[64]byte { return (*[64]byte)(unsafe.Pointer(v)) }

// machine is the registers. Memory is the process's own.
type machine struct {
	vectors [32]vector
	scalars [16]uint64
	masks   [8]uint64
	slots   [asm.SlotBytes]byte
	// The flags are the signed comparison of these two.
	left, right int64
	job         uint64
	next        int // the step being run
}

type kind uint8

const (
	immediate kind = iota // a number, or a label's step
	scalarRegister
	vectorRegister
	maskRegister
	address
	argument // job+0(FP)
)

type operand struct {
	kind         kind
	register     int // an address's base
	words        int // a vector register's width
	index, scale int
	number       int64 // an immediate, or an address's offset
}

var (
	scalarNames   = strings.Fields("AX BX CX DX SI DI R8 R9 R10 R11 R12 R13 R14 R15")
	registerShape = regexp.MustCompile(`^([XYZK])(\d+)$`)
	addressShape  = regexp.MustCompile(`^([^(]*)\((\w+)\)(?:\((\w+)\*(\d)\))?$`)
)

func parseOperand(text string, symbols map[string]int64) operand {
	number := func(text string) int64 {
		if n, ok := symbols[text]; ok || text == "" {
			return n
		}
		n, err := strconv.ParseInt(text, 0, 64)
		if err != nil {
			panic("emulator: cannot read the operand " + text)
		}
		return n
	}
	if text == "job+0(FP)" {
		return operand{kind: argument}
	}
	if i := slices.Index(scalarNames, text); i >= 0 {
		return operand{kind: scalarRegister, register: i}
	}
	if parts := registerShape.FindStringSubmatch(text); parts != nil {
		if parts[1] == "K" {
			return operand{kind: maskRegister, register: int(number(parts[2]))}
		}
		words := 2 << strings.Index("XYZ", parts[1])
		return operand{kind: vectorRegister, register: int(number(parts[2])), words: words}
	}
	if parts := addressShape.FindStringSubmatch(text); parts != nil {
		return operand{
			kind: address, number: number(parts[1]), register: slices.Index(scalarNames, parts[2]),
			index: max(0, slices.Index(scalarNames, parts[3])), scale: int(number(parts[4])),
		}
	}
	return operand{kind: immediate, number: number(strings.TrimPrefix(text, "$"))}
}

func (m *machine) address(o operand) uint64 {
	return m.scalars[o.register] + m.scalars[o.index]*uint64(o.scale) + uint64(o.number)
}

// pointer returns the memory that an address operand names.
func (m *machine) pointer(o operand) unsafe.Pointer {
	address := m.address(o)
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}

// word returns 64 bits of any operand.
func (m *machine) word(o operand) uint64 {
	switch o.kind {
	case immediate:
		return uint64(o.number)
	case argument:
		return m.job
	}
	return *m.wordAt(o)
}

func (m *machine) wordAt(o operand) *uint64 {
	switch o.kind {
	case scalarRegister:
		return &m.scalars[o.register]
	case vectorRegister:
		return &m.vectors[o.register][0]
	case maskRegister:
		return &m.masks[o.register]
	}
	return (*uint64)(m.pointer(o))
}

// vector returns a whole register, or 64 bytes of memory.
func (m *machine) vector(o operand) vector {
	if o.kind == address {
		return *(*vector)(m.pointer(o))
	}
	return m.vectors[o.register]
}

// setVector writes 64 bytes of memory, or a register, clearing it above its width.
func (m *machine) setVector(o operand, v vector) {
	if o.kind == address {
		*(*vector)(m.pointer(o)) = v
		return
	}
	clear(v[o.words:])
	m.vectors[o.register] = v
}
