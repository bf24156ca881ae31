#include "go_asm.h"
#include "textflag.h"

#define PREFETCH(i) \
	MOVL       (4*i)(DI)(BX*4), AX; \
	PREFETCHT0 (R10)(AX*8)

// Go's assembler lacks PREFETCHW (DX).
#define PREFETCHW_DX BYTE $0x0f; BYTE $0x0d; BYTE $0x0a

#define BUCKET \
	MOVL (DI)(BX*4), DX; \
	LEAQ (R10)(DX*8), DX

// MATCH compares a key with all three ways at once. The fourth lane is made to
// match, and leads to the version, which is never a node.
#define MATCH \
	VPBROADCASTQ key_north(SI), Y0;        \
	VPBROADCASTQ key_south(SI), Y1;        \
	VPCMPEQQ     bucket_north(DX), Y0, Y0; \
	VPCMPEQQ     bucket_south(DX), Y1, Y1; \
	VPAND        Y1, Y0, Y0;               \
	VMOVMSKPD    Y0, AX;                   \
	ORL          $8, AX;                   \
	TZCNTL       AX, AX;                   \
	MOVL         bucket_results(DX)(AX*4), AX

// RECORD stores the result, lists it as waiting unless it is a node, and moves on.
#define RECORD \
	MOVL AX, (DI)(BX*4);   \
	MOVL BX, (R11)(R12*4); \
	SHRL $31, AX;          \
	ADDQ AX, R12;          \
	ADDQ $16, SI;          \
	INCQ BX;               \
	CMPQ BX, CX

DATA factors<>+0(SB)/4, $const_nwFactor
DATA factors<>+4(SB)/4, $const_neFactor
DATA factors<>+8(SB)/4, $const_swFactor
DATA factors<>+12(SB)/4, $const_seFactor
GLOBL factors<>(SB), RODATA|NOPTR, $16

// func lookUpFast(t *table, keys []key, results []id, waiting []uint32, shared bool) (n int)
TEXT ·lookUpFast(SB), NOSPLIT, $0-96
	MOVQ t+0(FP), AX
	MOVQ keys_base+8(FP), SI
	MOVQ keys_len+16(FP), CX
	MOVQ results_base+32(FP), DI
	MOVQ waiting_base+56(FP), R11
	MOVQ table_buckets(AX), R10

	// Hash eight keys at a time, and ask for their buckets. Until it is known, each
	// result is its bucket's distance from the first, in words.
	VMOVQ          table_shift(AX), X4
	VBROADCASTI128 factors<>(SB), Y5
	MOVQ           $0x0703060205010400, AX
	VMOVQ          AX, X6
	VPMOVZXBD      X6, Y6
	MOVQ           SI, DX
	XORL           BX, BX
	PCALIGN        $32

hash:
	VPMULLD (DX), Y5, Y0
	VPMULLD 32(DX), Y5, Y1
	VPMULLD 64(DX), Y5, Y2
	VPMULLD 96(DX), Y5, Y3
	VPHADDD Y1, Y0, Y0
	VPHADDD Y3, Y2, Y2
	VPHADDD Y2, Y0, Y0      // keys 0 2 4 6 1 3 5 7
	VPERMD  Y0, Y6, Y0
	VPSRLD  X4, Y0, Y0
	VPSLLD  $3, Y0, Y0
	VMOVDQU Y0, (DI)(BX*4)
	PREFETCH(0)
	PREFETCH(1)
	PREFETCH(2)
	PREFETCH(3)
	PREFETCH(4)
	PREFETCH(5)
	PREFETCH(6)
	PREFETCH(7)
	ADDQ    $128, DX
	ADDQ    $8, BX
	CMPQ    BX, CX
	JLT     hash

	XORL BX, BX
	XORL R12, R12
	CMPB shared+80(FP), $0
	JNE  checked
	PCALIGN $32

find:
	BUCKET
	MATCH
	RECORD
	JLT find
	JMP done

checked:
	MOVL $const_pending, R9
	PCALIGN $32

findChecked:
	BUCKET
	MOVL    bucket_version(DX), R8
	MATCH
	ANDL    $~1, R8
	CMPL    R8, bucket_version(DX)
	CMOVLNE R9, AX

	// A bucket without the result is about to be written. Taking it from the other
	// CPUs now overlaps waits that the locks would take one by one.
	TESTL   AX, AX
	CMOVQPL DI, DX
	PREFETCHW_DX
	RECORD
	JLT     findChecked

done:
	VZEROUPPER
	MOVQ R12, n+88(FP)
	RET
