; The line being typed. It lies at E_LINE, holds one CURSOR, and ends with a NEWLINE.

empty_edit_line:
        ld hl,(E_LINE)
        ld (hl),CURSOR
        inc hl
        ld (hl),NEWLINE
        inc hl
        ld (STKBOT),hl
        jp empty_number_stack

; HL = the cursor. Zero flag set if it is at the start of the line. Keeps BC.
find_cursor:
        ld hl,(E_LINE)
        ld d,h
        ld e,l
        ld a,CURSOR
        dec hl
_code:
        inc hl
        cp (hl)
        jr nz,_code
        jp compare_addresses

; Types the code in A.
insert_code:
        ld c,a
        call find_cursor
        ld a,c
insert_code_at:
        ld bc,1
        call open_space
        ld (de),a
        ret

cursor_left:
        call find_cursor
        ret z
        dec hl
        ld a,(hl)
        ld (hl),CURSOR
        inc hl
        ld (hl),a
        ret

cursor_right:
        call find_cursor
        inc hl
        ld a,(hl)
        cp NEWLINE
        ret z
        ld (hl),CURSOR
        dec hl
        ld (hl),a
        ret

rub_out:
        call find_cursor
        ret z
        dec hl
remove_code:
        ld bc,1
        jp close_space

; Draws the line in the lower screen, which grows until it fits; in a small machine the rows that
; it takes also free their memory. Keeps S_POSN.
show_edit_line:
        ld hl,(S_POSN)
        push hl
_try:
        ld a,(DF_SZ)
        push af
        ld hl,draw_edit_line
        call attempt
        pop bc
        ld (iy+DF_SZ-SYSTEM),b
        jr z,_is_shown
        ld a,b
        cp SCREEN_ROWS
        jr nc,_is_shown
        inc (iy+DF_SZ-SYSTEM)
        jr _try
_is_shown:
        pop hl
        ld (S_POSN),hl
        ret

; The line moves as the display file grows, so it is walked by its distance from E_LINE.
draw_edit_line:
        call clear_edit_rows
        ld (iy+DF_SZ-SYSTEM),0
        set NO_LEADING_SPACE,(iy+FLAGS-SYSTEM)
        ld bc,0
        ld d,CH_K
        call test_in_input
        jr z,_code
        ld d,CH_L
_code:
        push de
        ld hl,(E_LINE)
        add hl,bc
        inc bc
        ld de,(CH_ADD)
        call compare_addresses
        ld l,(hl)
        pop de
        ld a,CH_S + INVERSE
        call z,print_character
        ld a,l
        cp NEWLINE
        ret z
        cp CURSOR
        jr z,_cursor
        call print_code
        ld a,l
        cp FIRST_SHAPELESS              ; a plain character leaves the cursor as it was
        jr c,_code
        ld d,CH_L
        cp KW_THEN
        jr nz,_code
        ld d,CH_K
        jr _code
_cursor:
        call cursor_letter
        or INVERSE
        call print_cursor
        jr _code

; A = the letter that the cursor shows, where D says whether a command or a letter would come next.
cursor_letter:
        res LETTER_MODE,(iy+FLAGS-SYSTEM)
        ld a,d
        cp CH_K
        jr z,_has_noted_it
        set LETTER_MODE,(iy+FLAGS-SYSTEM)
_has_noted_it:
        ld a,(MODE)
        and a
        ld a,d
        ret z
        ld a,(MODE)
        cp KEY_FUNCTION
        ld a,CH_F
        ret z
        ld a,CH_G
        ret

; Prints A, leaving the spacing of keywords as it was. Keeps BC, DE and HL.
print_cursor:
        push bc
        ld b,(iy+FLAGS-SYSTEM)
        rst PRINT_CHARACTER
        ld (iy+FLAGS-SYSTEM),b
        pop bc
        ret
