; Listing the program.

; Lists from the line at HL to the end.
list_from:
        call is_program_end
        ret nc
        call list_line
        jr list_from

; Lists the line at HL. HL = the byte after the first NEWLINE in it, not the next line by its
; length: programs hide their machine code from LIST with two NEWLINEs.
list_line:
        ld d,(hl)
        inc hl
        ld e,(hl)
        inc hl
        inc hl
        inc hl
        push hl
        ld hl,(E_PPC)
        call compare_addresses
        ex de,hl
        ld d,CH_SPACE
        jr nz,_has_its_marker
        ld d,CH_GREATER + INVERSE
_has_its_marker:
        ld e,CH_SPACE
        call print_line_number
        ld a,d
        rst PRINT_CHARACTER
        set NO_LEADING_SPACE,(iy+FLAGS-SYSTEM)
        pop hl
_code:
        call next_visible_code
        cp NEWLINE
        jp z,print_character
        call print_code
        jr _code

; A = the code at HL, or after the hidden number there. Moves HL past it. Keeps BC and DE.
next_visible_code:
        ld a,(hl)
        inc hl
        cp NUMBER_MARK
        ret nz
        REPT NUMBER_SIZE
        inc hl
        ENDM
        jr next_visible_code
