//go:build !purego

#include "textflag.h"

// func classifyAVX2(masks *uint64, data *byte, blocks int, low *[16]byte, high uint64)
//
// One shuffle looks up each byte's row by its low four bits, giving zero for a
// byte above 0x7F. Another turns its high four bits into the bit to test.
TEXT ·classifyAVX2(SB), NOSPLIT, $0-40
	MOVQ masks+0(FP), DI
	MOVQ data+8(FP), SI
	MOVQ blocks+16(FP), CX
	MOVQ low+24(FP), AX
	MOVQ high+32(FP), R8
	VBROADCASTI128 (AX), Y0
	MOVQ $0x8040201008040201, AX
	VMOVQ AX, X1
	VPBROADCASTQ X1, Y1
	MOVQ $0x0707070707070707, AX
	VMOVQ AX, X2
	VPBROADCASTQ X2, Y2

block:
	VMOVDQU (SI), Y3
	VMOVDQU 32(SI), Y4
	VPSRLW $4, Y3, Y5
	VPSRLW $4, Y4, Y6
	VPAND Y2, Y5, Y5
	VPAND Y2, Y6, Y6
	VPSHUFB Y5, Y1, Y5
	VPSHUFB Y6, Y1, Y6
	VPSHUFB Y3, Y0, Y7
	VPSHUFB Y4, Y0, Y8
	VPAND Y5, Y7, Y7
	VPAND Y6, Y8, Y8
	VPCMPEQB Y5, Y7, Y7
	VPCMPEQB Y6, Y8, Y8
	VPMOVMSKB Y7, AX
	VPMOVMSKB Y8, BX
	VPMOVMSKB Y3, DX
	VPMOVMSKB Y4, R9
	SHLQ $32, BX
	SHLQ $32, R9
	ORQ BX, AX
	ORQ R9, DX
	ANDQ R8, DX
	ORQ DX, AX
	MOVQ AX, (DI)
	ADDQ $64, SI
	ADDQ $8, DI
	DECQ CX
	JNZ block

	VZEROUPPER
	RET

// Spreads ten bytes into four words, one at every other byte.
DATA words<>+0(SB)/8, $0x0504030203020100
DATA words<>+8(SB)/8, $0x0908070607060504
GLOBL words<>(SB), RODATA|NOPTR, $16

// func siftAVX2(masks *uint64, data *byte, octets int, followers *uint8)
//
// Hashes eight words at once, gathers their followers, and tests each word's bit.
TEXT ·siftAVX2(SB), NOSPLIT, $0-32
	MOVQ masks+0(FP), DI
	MOVQ data+8(FP), SI
	MOVQ octets+16(FP), CX
	MOVQ followers+24(FP), BX
	VBROADCASTI128 words<>(SB), Y0
	MOVL $0x20202000, AX
	VMOVD AX, X1
	VPBROADCASTD X1, Y1
	MOVL $0x9E3779B1, AX
	VMOVD AX, X2
	VPBROADCASTD X2, Y2

octet:
	VMOVDQU (SI), X3
	VINSERTI128 $1, 8(SI), Y3, Y3
	VPSHUFB Y0, Y3, Y3
	VPSLLD $8, Y3, Y4
	VPOR Y1, Y4, Y4
	VPMULLD Y2, Y4, Y4
	VPSRLD $16, Y4, Y4
	VPSLLD $5, Y3, Y3
	VPSRLD $29, Y3, Y3
	VPCMPEQD Y5, Y5, Y5
	VPXOR Y6, Y6, Y6
	VPGATHERDD Y5, (BX)(Y4*1), Y6
	VPSRLVD Y3, Y6, Y6
	VPSLLD $31, Y6, Y6
	VMOVMSKPS Y6, AX
	MOVB AX, (DI)
	ADDQ $16, SI
	INCQ DI
	DECQ CX
	JNZ octet

	VZEROUPPER
	RET
