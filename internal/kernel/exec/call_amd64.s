// func call(entry uintptr, job unsafe.Pointer)
TEXT ·call(SB), 0, $16448-16
	MOVQ entry+0(FP), BX
	MOVQ job+8(FP), AX
	LEAQ 63(SP), R15
	ANDQ $-64, R15
	CALL BX
	RET
