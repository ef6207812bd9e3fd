; The calculator's operation codes: the bytes that follow `rst CALCULATOR`.
; y is the top value on the number stack, and x the one below it.

OP_SUBTRACT         equ 03h
OP_MULTIPLY         equ 04h
OP_DIVIDE           equ 05h
OP_POWER            equ 06h
OP_OR               equ 07h
OP_AND              equ 08h
OP_AT_MOST          equ 09h
OP_AT_LEAST         equ 0Ah
OP_UNEQUAL          equ 0Bh
OP_GREATER          equ 0Ch
OP_LESS             equ 0Dh
OP_EQUAL            equ 0Eh
OP_ADD              equ 0Fh
OP_STRING_AND       equ 10h
OP_STRING_AT_MOST   equ 11h
OP_JOIN             equ 17h
OP_NEGATE           equ 18h
OP_CODE             equ 19h
OP_LEN              equ 1Bh
OP_STR              equ 2Ah
OP_CHR              equ 2Bh
OP_NOT              equ 2Ch
OP_SCALE            equ 38h
OP_SERIES           equ 80h     ; plus the count of coefficients
OP_ZERO             equ 0A0h
OP_STORE            equ 0C0h    ; plus the memory's number
OP_RECALL           equ 0E0h    ; plus the memory's number
