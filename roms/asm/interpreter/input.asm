; INPUT. It hands over to the editor, and all that it must remember is in the system variables.

input:
        call reported_line
        jr c,_is_in_a_program
        report INPUT_AS_COMMAND
_is_in_a_program:
        call empty_edit_line
        test_is_number
        jr z,_wants_a_string
        set INPUT_IS_NUMBER,(iy+FLAGX-SYSTEM)
        jr _waits
_wants_a_string:
        ld a,CH_QUOTE
        call insert_code
        call insert_code
        call cursor_left
_waits:
        set IN_INPUT,(iy+FLAGX-SYSTEM)
        ld a,(DF_SZ)
        cp LOWER_SCREEN_ROWS
        jr nc,_has_its_rows
        ld (iy+DF_SZ-SYSTEM),LOWER_SCREEN_ROWS
_has_its_rows:
        jp edit

; NEWLINE has been pressed on an answer.
enter_answer:
        call read_answer
        cp KW_STOP
        call nz,check_answer

        ld hl,statement_ended
        ex (sp),hl
        res IN_INPUT,(iy+FLAGX-SYSTEM)
        ld hl,(S_POSN)
        push hl
        call clear_lower_screen
        ld (iy+DF_SZ-SYSTEM),LOWER_SCREEN_ROWS
        pop bc
        call locate
        res NO_LEADING_SPACE,(iy+FLAGS-SYSTEM)
        set RUNNING,(iy+FLAGS-SYSTEM)
        call read_answer
        cp KW_STOP
        jp z,broken_into
        call evaluate
        jp assign

read_answer:
        ld hl,(E_LINE)
        ld (CH_ADD),hl
        rst THIS_CHARACTER
        ret

check_answer:
        bit INPUT_IS_NUMBER,(iy+FLAGX-SYSTEM)
        call evaluate_as_flagged
        jp need_end_of_line
