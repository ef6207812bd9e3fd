; The number stack. A value is five bytes: a number, or a flag, an address and a length for a
; string. In the comments of this folder, y is the top value and x the one below it.

IS_WHOLE_VARIABLE equ 1         ; the flag of a string that assignment replaces, not overwrites

; HL = the address of y. Keeps A, BC and DE.
top:
        push de
        ld hl,(STKEND)
        ld de,-NUMBER_SIZE
        add hl,de
        pop de
        ret

; Pops y, and leaves HL pointing at it. Keeps A, BC and DE.
drop:
        call top
        ld (STKEND),hl
        ret

; Pops y to the address in DE, which ends past it.
pop_into:
        call drop
        ld bc,NUMBER_SIZE
        ldir
        ret

duplicate:
        call top
; Pushes the five bytes at HL, which ends past them. Keeps A.
push_from:
        ex de,hl
        call need_number_room
        ld hl,(STKEND)
        ex de,hl
        ld bc,NUMBER_SIZE
        ldir
        ld (STKEND),de
        ret

; Pushes copies of x and y.
duplicate_pair:
        ld hl,(STKEND)
        ld de,-2 * NUMBER_SIZE
        add hl,de
        call push_from
        jr push_from

; Pops x, and leaves y.
drop_under:
        call swap
        jp drop

; Pushes the string at DE, of length BC.
push_string:
        xor a
; Pushes A, E, D, C and B. HL = the value, DE = STKEND.
push_five:
        call need_number_room
        ld hl,(STKEND)
        REPT NUMBER_SIZE
        inc hl
        ENDM
        ld (STKEND),hl
        IRP register, b, c, d, e, a
        dec hl
        ld (hl),register
        ENDM
        ld de,(STKEND)
        ret

; Pops y into A, E, D, C and B. HL = STKEND. Keeps F.
pop_five:
        ld hl,(STKEND)
        REPT NUMBER_SIZE
        dec hl
        ENDM
        ld (STKEND),hl
        IRP register, a, e, d, c, b
        ld register,(hl)
        inc hl
        ENDM
        ld hl,(STKEND)
        ret

swap:
        call top
        ex de,hl
        ld hl,-NUMBER_SIZE
        add hl,de
        ld b,NUMBER_SIZE
_byte:
        ld c,(hl)
        ld a,(de)
        ld (hl),a
        ld a,c
        ld (de),a
        inc hl
        inc de
        djnz _byte
        ret

; HL = number B of the table at HL.
number_in_table:
        ld a,b
        add a,a
        add a,a
        add a,b
        ld e,a
        ld d,0
        add hl,de
        ret

; Copies y to memory B.
store_memory:
        ld hl,(MEM)
        call number_in_table
        ex de,hl
        call top
        ld bc,NUMBER_SIZE
        ldir
        ret

; Pushes memory B.
recall_memory:
        ld hl,(MEM)
push_from_table:
        call number_in_table
        jp push_from

push_zero:
        ld hl,zero
        jp push_from

push_one:
        ld hl,one
        jp push_from
