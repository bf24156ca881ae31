// func call(entry uintptr, job unsafe.Pointer)
TEXT ·call(SB), 0, $16464-16
	MOVD entry+0(FP), R1
	MOVD job+8(FP), R0
	ADD  $(8+63), RSP, R19 // past the saved link register
	AND  $-64, R19
	CALL (R1)
	RET
