#include "textflag.h"

// SPLAT fills X with the low byte of R.
#define SPLAT(R, X) MOVD R, X; PUNPCKLBW X, X; PUNPCKLBW X, X; PSHUFL $0, X, X

// PAIRS marks in X which of the 16 pairs at offset AX+OFF are the wanted one.
#define PAIRS(OFF, X) MOVOU OFF(SI)(AX*1), X; MOVOU OFF(DI)(AX*1), X7; PCMPEQB X0, X; PCMPEQB X1, X7; PAND X7, X

// func indexPair(s, t string, a, b byte) int
TEXT ·indexPair(SB), NOSPLIT, $0-48
	MOVQ    s_base+0(FP), SI
	MOVQ    s_len+8(FP), CX
	MOVQ    t_base+16(FP), DI
	MOVBLZX a+32(FP), R8
	MOVBLZX b+33(FP), R9
	XORL    AX, AX
	CMPQ    CX, $16
	JLT     bytes
	SPLAT(R8, X0)
	SPLAT(R9, X1)
	SUBQ    $16, CX // the last offset that 16 bytes can be loaded from
	LEAQ    -48(CX), BX
	MOVL    $4, R10 // most hits are near: go wide only after this many narrow steps

narrow:
	CMPQ     AX, CX
	CMOVQGT  CX, AX
	PAIRS(0, X2)
	PMOVMSKB X2, DX
	BSFL     DX, DX
	JNZ      hit
	CMPQ     AX, CX
	JEQ      none
	ADDQ     $16, AX
	DECL     R10
	JNZ      narrow

wide:
	CMPQ     AX, BX
	JGT      narrow
	PAIRS(0, X2)
	PAIRS(16, X3)
	PAIRS(32, X4)
	PAIRS(48, X5)
	POR      X3, X2
	POR      X5, X4
	POR      X4, X2
	PMOVMSKB X2, DX
	TESTL    DX, DX
	JNZ      narrow
	ADDQ     $64, AX
	JMP      wide

hit:
	ADDQ DX, AX

done:
	MOVQ AX, ret+40(FP)
	RET

next:
	INCQ AX

bytes:
	CMPQ AX, CX
	JEQ  none
	CMPB (SI)(AX*1), R8
	JNE  next
	CMPB (DI)(AX*1), R9
	JNE  next
	JMP  done

none:
	MOVQ $-1, ret+40(FP)
	RET

// func lastIndexPair(s, t string, a, b byte) int
TEXT ·lastIndexPair(SB), NOSPLIT, $0-48
	MOVQ    s_base+0(FP), SI
	MOVQ    s_len+8(FP), AX
	MOVQ    t_base+16(FP), DI
	MOVBLZX a+32(FP), R8
	MOVBLZX b+33(FP), R9
	CMPQ    AX, $16
	JLT     bytes
	SPLAT(R8, X0)
	SPLAT(R9, X1)
	XORL    CX, CX

narrow:
	SUBQ     $16, AX
	CMOVQLT  CX, AX
	PAIRS(0, X2)
	PMOVMSKB X2, DX
	BSRL     DX, DX
	JNZ      hit
	TESTQ    AX, AX
	JNZ      narrow

bytes:
	DECQ AX
	JLT  done
	CMPB (SI)(AX*1), R8
	JNE  bytes
	CMPB (DI)(AX*1), R9
	JNE  bytes
	JMP  done

hit:
	ADDQ DX, AX

done:
	MOVQ AX, ret+40(FP)
	RET
