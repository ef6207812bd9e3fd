; Shorthands that are used all through the source.

; Zero flag set while only the syntax is being checked.
MACRO test_running
        bit RUNNING,(iy+FLAGS-SYSTEM)
ENDM

; Zero flag set if the last value was a string.
MACRO test_is_number
        bit IS_NUMBER,(iy+FLAGS-SYSTEM)
ENDM

; Steps over `code`, which must be next in the line.
MACRO expect, code
        ld c,code
        call expect_character
ENDM

; Spends about so many hundreds of T-states, two at least, and keeps every register. See paces.asm.
MACRO pace, hundreds
        push de
        ld de,hundreds - 1
        call linger
        pop de
ENDM

; Spends 38 T-states so many times, for a loop in which `pace` would be too coarse.
MACRO dawdle, times
        REPT times
        ex (sp),hl
        ex (sp),hl
        ENDM
ENDM

MACRO push_constant, address
        ld hl,address
        call push_from
ENDM

; Copies the top of the number stack to a memory, and back.
MACRO store, memory
        ld b,memory
        call store_memory
ENDM

MACRO recall, memory
        ld b,memory
        call recall_memory
ENDM

; Arithmetic works in HL' too, but machine code relies on it. `pack` restores it.
MACRO save_alternate_hl
        exx
        push hl
        exx
ENDM
