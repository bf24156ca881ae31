#include "go_asm.h"
#include "textflag.h"

// func prefetchEntries(entries *uint32, positions []uint32)
TEXT ·prefetchEntries(SB), NOSPLIT, $0-32
	MOVQ entries+0(FP), DI
	MOVQ positions_base+8(FP), SI
	MOVQ positions_len+16(FP), CX
	JMP  test

loop:
	MOVL       (SI), AX
	ADDQ       $4, SI
	PREFETCHT0 (DI)(AX*4)

test:
	SUBQ $1, CX
	JGE  loop
	RET

// func prefetchEntriesToWrite(entries *uint32, positions []uint32)
TEXT ·prefetchEntriesToWrite(SB), NOSPLIT, $0-32
	MOVQ entries+0(FP), DI
	MOVQ positions_base+8(FP), SI
	MOVQ positions_len+16(FP), CX
	JMP  test

loop:
	MOVL       (SI), AX
	ADDQ       $4, SI
	LONG       $0x870c0d0f // PREFETCHW (DI)(AX*4), which Go's assembler lacks

test:
	SUBQ $1, CX
	JGE  loop
	RET

// func prefetchSlots(chunks *unsafe.Pointer, ids []ID)
TEXT ·prefetchSlots(SB), NOSPLIT, $0-32
	MOVQ chunks+0(FP), DI
	MOVQ ids_base+8(FP), SI
	MOVQ ids_len+16(FP), CX
	JMP  test

loop:
	MOVL       (SI), AX
	ADDQ       $4, SI
	MOVL       AX, BX
	SHRL       $const_chunkShift, AX
	ANDL       $(const_chunkSlots-1), BX
	MOVQ       (DI)(AX*8), AX
	SHLL       $const_slotShift, BX
	PREFETCHT0 (AX)(BX*1)

test:
	SUBQ $1, CX
	JGE  loop
	RET
