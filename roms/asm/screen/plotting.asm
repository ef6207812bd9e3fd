; PLOT and UNPLOT. Each character cell holds four points.

TOP_POINT       equ 43
; Tapes choose between the two by the low byte of T_ADDR.
FIRST_THAT_PLOTS equ 1Eh
FIRST_THAT_UNPLOTS equ 9Eh
; The quarters of a cell are worth 1 and 2 above, 4 and 8 below. With the last one set, the cell
; is the inverse of the other three's complement.
LAST_QUARTER    equ 8
INVERSE_OF_ALL  equ INVERSE + 15

; Changes the point at x = C, y = B.
plot_or_unplot:
        ld (COORDS),bc
        ld a,TOP_POINT
        sub b
        jp c,out_of_range
        ld d,1
        srl a
        ld b,a
        jr nc,_has_its_half
        ld d,4
_has_its_half:
        srl c
        jr nc,_has_its_quarter
        sla d
_has_its_quarter:
        push de
        call print_at
        pop de
        call quarters_of_cell
        or d
        ld e,a
        ld a,(T_ADDR)
        sub FIRST_THAT_PLOTS
        cp FIRST_THAT_UNPLOTS - FIRST_THAT_PLOTS
        ld a,e
        jr c,_has_its_quarters
        xor d
_has_its_quarters:
        cp LAST_QUARTER
        jr c,_has_its_code
        xor INVERSE_OF_ALL
_has_its_code:
        jp print_character

; A = the quarters that are set in the cell at HL. Any other character counts as blank.
quarters_of_cell:
        ld a,(hl)
        cp LAST_QUARTER
        ret c
        xor INVERSE_OF_ALL
        sub LAST_QUARTER
        cp LAST_QUARTER
        ld a,0
        ret nc
        ld a,(hl)
        xor INVERSE_OF_ALL
        ret
