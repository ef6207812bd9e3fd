; Games are timed by the speed of BASIC, so each step is slowed to about what it takes on
; Sinclair's ROM. These are the times that are added, found by timing both from outside.

LINGER_TURN     equ 100
LINGER_OVERHEAD equ 120

; In T-states.
PACE_LINE               equ 270
PACE_LINE_PASSED        equ 114         ; for each that a jump passes over
PACE_JUMP               equ 600
PACE_LET                equ 600
PACE_FOR                equ 8500
PACE_NEXT               equ 3800
PACE_EXPRESSION         equ 270
PACE_ZERO_RESULT        equ 2400
PACE_PI                 equ 2300
PACE_RND                equ 25900
PACE_INKEY              equ 400
PACE_DIGIT              equ 2000
PACE_NEW_STRING         equ 2000
PACE_TEXT_OF_ZERO       equ 1500
PACE_NEW_ROW            equ 800
PACE_CLEARING_ROW       equ 400
PACE_CLEARING_FULL_ROW  equ 10500

; In hundreds, for the calculator's operations.
PACE_COMPARE_STRINGS    equ 15
PACE_JOIN               equ 12
PACE_CHR                equ 12
PACE_CODE               equ 4
PACE_INT                equ 17
PACE_PEEK               equ 4
PACE_SIN                equ 250
PACE_TAN                equ 490
PACE_ASN                equ 3780
PACE_ATN                equ 650
PACE_LN                 equ 1330
PACE_EXP                equ 220
PACE_SQR                equ 2990
PACE_POWER              equ 1000

; In thousands.
PACE_TEXT               equ 305
