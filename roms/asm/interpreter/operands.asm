; The operands of an expression: variables, numbers, strings, and the functions with no argument.

; Reads the operand that starts with the code in A, at HL, and pushes it when running.
read_operand:
        call is_letter
        jr c,variable_operand
        cp CH_QUOTE
        jp z,string_operand
        cp CH_POINT
        jr z,number_operand
        call is_digit
        jr c,number_operand
        jr bare_function

variable_operand:
        call find_variable
        jp c,no_such_variable
        call select_part
        test_is_number
        ret z
        inc hl
        test_running
        jp nz,push_from
        ld a,c                          ; a ZX81 finds a long name's subscript wrong only after reading it
        and NUMBER_KIND
        cp LONG_NAME_KIND
        ret nz
        rst THIS_CHARACTER
        cp CH_OPEN
        ret nz
        rst NEXT_CHARACTER
        call evaluate_number
        jp bad_syntax

; Running uses only the hidden number that checking has put after the digits.
number_operand:
        call is_a_number
        test_running
        jr z,hide_number
        ld a,NUMBER_MARK
        ld b,a
        cpir
        call push_from
        ld (CH_ADD),hl
        ret

hide_number:
        call read_literal
        ld hl,(CH_ADD)
        ld bc,1 + NUMBER_SIZE
        call open_space
        ex de,hl
        inc de
        ld a,NUMBER_MARK
        ld (de),a
        inc de
        call pop_into
        ld (CH_ADD),de
        ret

; RND, PI and INKEY$.
bare_function:
        sub KW_RND
        cp KW_PI - KW_RND + 1
        jp nc,bad_syntax
        ld c,a
        rst NEXT_CHARACTER
        dec c
        jr z,_inkey
        call is_a_number
        test_running
        ret z
        dec c
        jp nz,push_random
        ld hl,pi
        pace PACE_PI
        jp push_from
_inkey:
        test_running
        call nz,read_inkey
        jp slices

string_operand:
        inc hl
        ld d,h
        ld e,l
_character:
        dawdle 1
        ld a,(hl)
        ld (CH_ADD),hl
        inc hl
        cp NEWLINE
        jp z,bad_syntax
        cp CH_QUOTE
        jr nz,_character
        ld (CH_ADD),hl
        dec hl
        call measure_between
        ex de,hl
        test_running
        call nz,push_string
        jp slices
