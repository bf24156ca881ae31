#include "textflag.h"

// AHEAD is how many bytes ahead the letters are fetched. The CPU's own prefetcher
// stops at the end of each page.
#define AHEAD 4096

// SIXTEEN shifts the cells of 16 bytes into AX, and clears each byte of X2 whose
// letter is neither dead (X0) nor alive (X1).
#define SIXTEEN(at) \
	MOVOU    at(SI), X3; \
	MOVO     X3, X4;     \
	PCMPEQB  X1, X3;     \
	PCMPEQB  X0, X4;     \
	POR      X3, X4;     \
	PAND     X4, X2;     \
	PMOVMSKB X3, DX;     \
	SHLQ     $16, AX;    \
	ORQ      DX, AX

// func pack(dst []uint64, src []byte, dead, alive uint64) int
TEXT ·pack(SB), NOSPLIT, $0-72
	MOVQ       dst_base+0(FP), DI
	MOVQ       dst_len+8(FP), CX
	MOVQ       src_base+24(FP), SI
	MOVQ       dead+48(FP), X0
	MOVQ       alive+56(FP), X1
	PUNPCKLQDQ X0, X0
	PUNPCKLQDQ X1, X1
	PCMPEQB    X2, X2
	XORQ       BX, BX

word:
	CMPQ BX, CX
	JGE  done
	PREFETCHT0 AHEAD(SI)
	XORQ AX, AX
	SIXTEEN(48)
	SIXTEEN(32)
	SIXTEEN(16)
	SIXTEEN(0)
	PMOVMSKB X2, DX
	CMPL     DX, $0xffff
	JNE      done
	MOVQ     AX, (DI)(BX*8)
	ADDQ     $64, SI
	INCQ     BX
	JMP      word

done:
	MOVQ BX, ret+64(FP)
	RET

// LETTERS stores the letters for the two bytes of cells at a byte of the word.
#define LETTERS(at) \
	MOVBLZX at(SI), AX;     \
	MOVBLZX at+1(SI), DX;   \
	MOVQ    (BX)(AX*8), X0; \
	MOVHPS  (BX)(DX*8), X0; \
	MOVOU   X0, (8*at)(DI)

// func spell(dst []byte, src []uint64, s *Speller)
TEXT ·spell(SB), NOSPLIT, $0-56
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ src_len+32(FP), CX
	MOVQ s+48(FP), BX

word:
	DECQ CX
	JL   done
	PREFETCHT0 AHEAD(DI)
	LETTERS(0)
	LETTERS(2)
	LETTERS(4)
	LETTERS(6)
	ADDQ $8, SI
	ADDQ $64, DI
	JMP  word

done:
	RET
