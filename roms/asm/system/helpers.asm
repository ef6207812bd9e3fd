; Small routines that belong to no one subject.

; Flags as for HL - DE. Keeps BC, DE and HL.
compare_addresses:
        ld a,h
        cp d
        ret nz
        ld a,l
        cp e
        ret

; HL = word number A of the table at HL. Keeps A and BC.
look_up_word:
        ld e,a
        ld d,0
        add hl,de
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        ret

; HL = HL * DE, or report 4, since every product is a size in memory. Keeps BC and DE.
multiply_sizes:
        push bc
        ld b,h
        ld c,l
        ld hl,0
        ld a,16
_bit:
        add hl,hl
        jp c,out_of_memory
        sla c
        rl b
        jr nc,_next
        add hl,de
        jp c,out_of_memory
_next:
        dec a
        jr nz,_bit
        pop bc
        ret

; Calls HL, and comes back even from a report. A = the report; zero flag set if there was none.
attempt:
        ld bc,(ERR_SP)
        push bc
        ld bc,_is_over
        push bc
        ld (ERR_SP),sp
        jp (hl)
_is_over:
        pop hl
        ld (ERR_SP),hl
        ld a,(ERR_NR)
        ld (iy+ERR_NR-SYSTEM),ALL_IS_WELL
        cp ALL_IS_WELL
        ret

; Spends DE turns. Keeps AF, BC and HL.
linger:
        push af
        call linger_for_de
        pop af
        ret

; Spends DE turns, which may be none. The turn is made of long instructions, which cost an
; emulator least. Keeps BC and HL.
linger_for_de:
        ld a,d
        or e
        ret z
_turn:
        ex (sp),hl
        ex (sp),hl
        ex (sp),hl
        ex (sp),hl
        dec de
        ld a,d
        or e
        jp nz,_turn
        ret
