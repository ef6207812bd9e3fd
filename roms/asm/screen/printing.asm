; Printing characters, keywords and line numbers, on the screen or the printer.

; Prints the character or NEWLINE in A. Keeps A, BC, DE and HL.
print_character:
        push af
        push bc
        push de
        push hl
        and a
        jr z,_has_set_spacing
        res NO_LEADING_SPACE,(iy+FLAGS-SYSTEM)
        cp NEWLINE
        jr nz,_has_set_spacing
        set NO_LEADING_SPACE,(iy+FLAGS-SYSTEM)
_has_set_spacing:
        call _send
        pop hl
        pop de
        pop bc
        pop af
        ret
_send:
        bit TO_PRINTER,(iy+FLAGS-SYSTEM)
        jp nz,buffer_character
        cp NEWLINE
        jp z,next_row
        ld e,a
        ld bc,(S_POSN)
        dec c
        jr z,_wrap
        call need_upper_screen
        ld a,e
        ld hl,(DF_CC)
        ld e,(hl)
        bit 6,e
        call nz,_lengthen_row
        ld (hl),a
        inc hl
        ld (DF_CC),hl
        dec (iy+S_POSN-SYSTEM)
        ret
_wrap:
        push af
        call next_row
        pop af
        jr _send
_lengthen_row:
        ld c,a
        ld a,e
        cp NEWLINE
        ld a,c
        ret nz
        ld bc,1
        call open_space
        inc hl
        ret

; Prints BC codes from DE, spelling out keywords. DE ends past them. Keeps HL.
; The string moves if the display file grows, so X_PTR, which moves with it, holds the place.
        pin 0F60h
print_string:
        ld a,b
        or c
        dec bc
        ret z
        ld a,(de)
        inc de
        ld (X_PTR),de
        cp QUOTE_IMAGE
        jr nz,_is_itself
        ld a,CH_QUOTE
_is_itself:
        call print_code
        ld de,(X_PTR)
        jr print_string
        end_pin

; Prints any code in A, as a listing shows it. Keeps BC, DE and HL.
print_code:
        bit 6,a
        jp z,print_character
        push bc
        push af
        call find_spelling
        jr nc,_letter
        bit NO_LEADING_SPACE,(iy+FLAGS-SYSTEM)
        ld a,CH_SPACE
        call z,print_character
_letter:
        ld a,(bc)
        and ~INVERSE
        rst PRINT_CHARACTER
        ld a,(bc)
        inc bc
        add a,a
        jr nc,_letter
        rrca
        ld c,a
        pop af
        cp KW_AT
        ld a,c
        pop bc
        ret c
        cp CH_DOLLAR
        jr z,print_separating_space
        cp CH_A
        ret c
; Prints a space that also serves the keyword after it. Keeps BC, DE and HL.
print_separating_space:
        xor a
        rst PRINT_CHARACTER
        set NO_LEADING_SPACE,(iy+FLAGS-SYSTEM)
        ret

; BC = the spelling of the code in A. Carry set if it takes a space before it. Keeps DE and HL.
find_spelling:
        push af
        push hl
        sub QUOTE_IMAGE - 1
        jr nc,_has_its_place
        add a,QUOTE_IMAGE - 1
        inc a
        cp KW_PI + 2                    ; RND, INKEY$ and PI follow the 64 others
        jr c,_has_its_place
        xor a
_has_its_place:
        ld b,a
        ld hl,keyword_spellings
        inc b
        jr _count
_skip:
        bit 7,(hl)
        inc hl
        jr z,_skip
_count:
        djnz _skip
        ld b,h
        ld c,l
        pop hl
        pop af
        cp KW_THEN
        ccf
        ret c
        cp KW_AT_MOST
        ret nc
        cp KW_OR
        ccf
        ret

; Prints HL in four columns. A leading zero prints as the code in E, or not at all if that is FFh.
; Keeps D.
print_line_number:
        ld bc,-1000
        call print_decimal_place
        ld bc,-100
        call print_decimal_place
        ld bc,-10
        call print_decimal_place
        ld a,l
; Prints A, from 0 to 35, as a digit or letter. E = the code of zero. Keeps BC, D and HL.
print_digit:
        ld e,CH_0
        add a,e
        jp print_code

; Prints how often the power of ten whose negative is in BC goes into HL, and leaves the rest.
print_decimal_place:
        ld a,-1
_subtract:
        inc a
        add hl,bc
        jr c,_subtract
        sbc hl,bc
        and a
        jr nz,print_digit
        ld a,e
        cp 0FFh
        ret z
        jp print_character

; Pops a number and prints it.
print_number:
        call number_to_text
        jp print_string
