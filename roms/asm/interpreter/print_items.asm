; PRINT and LPRINT. They print as they read, so they have no separate action.

lprint_items:
        set TO_PRINTER,(iy+FLAGS-SYSTEM)
print_items:
        rst THIS_CHARACTER
        cp NEWLINE
        jr z,_ends_the_row
_item:
        cp CH_SEMICOLON
        jr z,_is_separated
        cp CH_COMMA
        jr z,_comma
        cp KW_AT
        jr z,_at
        cp KW_TAB
        jr z,_tab
        call evaluate
        ld hl,print_value
_is_read:                               ; HL = what to do with it
        test_running
        call nz,go_to_hl
        rst THIS_CHARACTER
        cp CH_SEMICOLON
        jr z,_is_separated
        cp CH_COMMA
        jr nz,_ends_the_row
_comma:
        test_running
        call nz,next_zone
_is_separated:
        rst NEXT_CHARACTER
        cp NEWLINE
        jr nz,_item
        ret
_at:
        rst NEXT_CHARACTER
        call evaluate_two_numbers
        ld hl,move_to_row_and_column
        jr _is_read
_tab:
        rst NEXT_CHARACTER
        call evaluate_number
        ld hl,move_to_column
        jr _is_read
_ends_the_row:
        ld a,NEWLINE
        test_running
        ret z
        jp print_character

go_to_hl:
        jp (hl)

print_value:
        test_is_number
        jp nz,print_number
        call pop_five
        jp print_string

move_to_row_and_column:
        pace PACE_AT
        call pop_two_bytes
        ld a,b
        ld b,c
        ld c,a
        jp print_at

move_to_column:
        call pop_byte
        and SCREEN_COLUMNS - 1
        jp tab_to
