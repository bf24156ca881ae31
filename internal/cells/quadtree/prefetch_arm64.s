#include "go_asm.h"
#include "textflag.h"

// func prefetchEntries(entries *uint32, positions []uint32)
TEXT ·prefetchEntries(SB), NOSPLIT, $0-32
	MOVD entries+0(FP), R0
	MOVD positions_base+8(FP), R1
	MOVD positions_len+16(FP), R2
	B    test

loop:
	MOVWU.P 4(R1), R3
	ADD     R3<<2, R0, R3
	PRFM    (R3), PLDL1KEEP

test:
	SUBS $1, R2
	BGE  loop
	RET

// func prefetchEntriesToWrite(entries *uint32, positions []uint32)
TEXT ·prefetchEntriesToWrite(SB), NOSPLIT, $0-32
	MOVD entries+0(FP), R0
	MOVD positions_base+8(FP), R1
	MOVD positions_len+16(FP), R2
	B    test

loop:
	MOVWU.P 4(R1), R3
	ADD     R3<<2, R0, R3
	PRFM    (R3), PSTL1KEEP

test:
	SUBS $1, R2
	BGE  loop
	RET

// func prefetchSlots(chunks *unsafe.Pointer, ids []ID)
TEXT ·prefetchSlots(SB), NOSPLIT, $0-32
	MOVD chunks+0(FP), R0
	MOVD ids_base+8(FP), R1
	MOVD ids_len+16(FP), R2
	B    test

loop:
	MOVWU.P 4(R1), R3
	LSR     $const_chunkShift, R3, R4
	AND     $(const_chunkSlots-1), R3
	MOVD    (R0)(R4<<3), R4
	ADD     R3<<const_slotShift, R4, R4
	PRFM    (R4), PLDL1KEEP

test:
	SUBS $1, R2
	BGE  loop
	RET
