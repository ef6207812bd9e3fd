; Running lines one after another, and the report at the end.

; Every statement returns here, and so does every report, by the word at ERR_SP.
        pin 0676h
statement_ended:
        jp next_line
        end_pin

next_line:
        call empty_work_space
        bit 7,(iy+ERR_NR-SYSTEM)
        jr z,show_report
        ld hl,(NXTLIN)
        call is_program_end
        jr nc,show_report
        ld d,a
        inc hl
        ld e,(hl)
        inc hl
        ld (PPC),de
line_begins:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld (CH_ADD),hl
        add hl,de
        ld (NXTLIN),hl
        call test_break
        jr c,run_statement
        ld (iy+ERR_NR-SYSTEM),BROKEN_INTO
        jr show_report

; Runs the statement at CH_ADD. The machine stack must hold nothing but the GOSUBs.
run_statement:
        ld hl,statement_ended
        push hl
        ld (iy+ERR_NR-SYSTEM),ALL_IS_WELL
        res TO_PRINTER,(iy+FLAGS-SYSTEM)
        set RUNNING,(iy+FLAGS-SYSTEM)
        pace PACE_LINE
; Runs or checks the statement at CH_ADD. Its reader returns into its action, or, while the syntax
; is being checked, into the test that nothing is left.
interpret_statement:
        rst THIS_CHARACTER
        sub KW_LPRINT
        jr c,_has_no_keyword
        ld hl,statements
        call look_up_pair
        test_running
        jr nz,_has_its_sequel
        ld de,need_end_of_line
_has_its_sequel:
        push de
        push hl
        jp NEXT_CHARACTER
_has_no_keyword:
        cp NEWLINE - KW_LPRINT
        ret z
        rst NEXT_CHARACTER
        jp bad_syntax

need_end_of_line:
        rst THIS_CHARACTER
        cp NEWLINE
        ret z
        jp bad_syntax

show_report:
        ld sp,(ERR_SP)
        ld hl,_is_shown                 ; even if there is no room to show all of it
        ex (sp),hl
        ld a,(ERR_NR)
        ld (SHOWN_REPORT),a
        call note_line_for_cont
        call print_unfinished_buffer
        ld (iy+FLAGX-SYSTEM),0
        ld (iy+DF_SZ-SYSTEM),LOWER_SCREEN_ROWS
        call empty_edit_line
        call clear_edit_rows
        ld (iy+DF_SZ-SYSTEM),0
        ld a,(ERR_NR)
        inc a
        call print_digit
        ld a,CH_DIVIDE
        rst PRINT_CHARACTER
        call reported_line
        ld e,NO_PADDING
        jp print_line_number
_is_shown:
        ld a,(SHOWN_REPORT)
        ld (ERR_NR),a
        ld (iy+DF_SZ-SYSTEM),LOWER_SCREEN_ROWS
        res LETTER_MODE,(iy+FLAGS-SYSTEM)
        call forget_key
        ld hl,edit
        push hl
        jp take_key

; HL = the running line, or 0 with carry clear for a direct command.
reported_line:
        ld hl,(PPC)
line_as_reported:
        ld a,h
        cp HIGH DIRECT_COMMAND
        ret c
        ld hl,0
        ret

note_line_for_cont:
        ld hl,(PPC)
        ld a,(ERR_NR)
        cp ALL_IS_WELL
        ret z
        cp STOPPED
        jr nz,_has_its_line
        inc hl
_has_its_line:
        ld (OLDPPC),hl
        ret
