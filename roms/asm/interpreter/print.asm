; PRINT and LPRINT.

lprint_statement:
        set TO_PRINTER,(iy+FLAGS-SYSTEM)
print_statement:
        cp NEWLINE
        jr z,_ends_the_row
_item:
        call print_item
        rst THIS_CHARACTER
        cp CH_SEMICOLON
        jr z,_is_separated
        cp CH_COMMA
        jr nz,_ends_the_row
        test_running
        call nz,next_zone
_is_separated:
        rst NEXT_CHARACTER
        cp NEWLINE
        jr nz,_item
        ret
_ends_the_row:
        call end_of_statement
        ld a,NEWLINE
        jp print_character

; The item that starts with the character in A, which may be an empty one.
print_item:
        cp CH_SEMICOLON
        ret z
        cp CH_COMMA
        ret z
        cp KW_AT
        jr z,_at
        cp KW_TAB
        jr z,_tab
        call evaluate
        test_running
        ret z
        test_is_number
        jp nz,print_number
        call pop_five
        jp print_string
_at:
        rst NEXT_CHARACTER
        call evaluate_two_numbers
        test_running
        ret z
        call pop_two_bytes
        ld a,b
        ld b,c
        ld c,a
        jp print_at
_tab:
        rst NEXT_CHARACTER
        call evaluate_number
        test_running
        ret z
        call pop_byte
        and SCREEN_COLUMNS - 1
        jp tab_to
