; The calculator's operation codes: the bytes that follow `rst CALCULATOR`.
; y is the top value on the number stack, and x the one below it.

OP_JUMP_IF_TRUE     equ 00h
OP_SWAP             equ 01h
OP_DROP             equ 02h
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
OP_STRING_AT_LEAST  equ 12h
OP_STRING_UNEQUAL   equ 13h
OP_STRING_GREATER   equ 14h
OP_STRING_LESS      equ 15h
OP_STRING_EQUAL     equ 16h
OP_JOIN             equ 17h
OP_NEGATE           equ 18h
OP_CODE             equ 19h
OP_VAL              equ 1Ah
OP_LEN              equ 1Bh
OP_SIN              equ 1Ch
OP_COS              equ 1Dh
OP_TAN              equ 1Eh
OP_ASN              equ 1Fh
OP_ACS              equ 20h
OP_ATN              equ 21h
OP_LN               equ 22h
OP_EXP              equ 23h
OP_INT              equ 24h
OP_SQR              equ 25h
OP_SGN              equ 26h
OP_ABS              equ 27h
OP_PEEK             equ 28h
OP_USR              equ 29h
OP_STR              equ 2Ah
OP_CHR              equ 2Bh
OP_NOT              equ 2Ch
OP_DUPLICATE        equ 2Dh
OP_MODULUS          equ 2Eh
OP_JUMP             equ 2Fh
OP_LITERAL          equ 30h
OP_LOOP             equ 31h
OP_IS_NEGATIVE      equ 32h
OP_IS_POSITIVE      equ 33h
OP_END              equ 34h
OP_REDUCE_ANGLE     equ 35h
OP_TRUNCATE         equ 36h
OP_FROM_BERG        equ 37h
OP_SCALE            equ 38h
OP_SERIES           equ 80h     ; plus the count of coefficients
OP_ZERO             equ 0A0h
OP_ONE              equ 0A1h
OP_HALF             equ 0A2h
OP_HALF_PI          equ 0A3h
OP_TEN              equ 0A4h
OP_STORE            equ 0C0h    ; plus the memory's number
OP_RECALL           equ 0E0h    ; plus the memory's number
