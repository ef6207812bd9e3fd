; The restarts, and the reports that the first of them raises.

RAISE           equ 08h
PRINT_CHARACTER equ 10h
THIS_CHARACTER  equ 18h
NEXT_CHARACTER  equ 20h
CALCULATOR      equ 28h
GROW_WORK_SPACE equ 30h

; Values of ERR_NR: each is one less than the code that is shown.
ALL_IS_WELL             equ 0FFh        ; 0
NEXT_WITHOUT_FOR        equ 00h         ; 1
NO_SUCH_VARIABLE        equ 01h         ; 2
BAD_SUBSCRIPT           equ 02h         ; 3
OUT_OF_MEMORY           equ 03h         ; 4
SCREEN_FULL             equ 04h         ; 5
OVERFLOW                equ 05h         ; 6
RETURN_WITHOUT_GOSUB    equ 06h         ; 7
INPUT_AS_COMMAND        equ 07h         ; 8
STOPPED                 equ 08h         ; 9
BAD_ARGUMENT            equ 09h         ; A
OUT_OF_RANGE            equ 0Ah         ; B
BAD_SYNTAX              equ 0Bh         ; C
BROKEN_INTO             equ 0Ch         ; D
NO_NAME                 equ 0Eh         ; F

; Abandons the statement with a report. Never returns.
MACRO report, code
        ld a,code
        jp raise_report
ENDM
