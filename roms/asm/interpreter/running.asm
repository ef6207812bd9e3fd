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
; Runs or checks the statement at CH_ADD.
interpret_statement:
        rst THIS_CHARACTER
        cp NEWLINE
        ret z
        ld c,a
        rst NEXT_CHARACTER
        ld a,c
        sub KW_LPRINT
        jp c,bad_syntax
        ld hl,statements
        call look_up_word
        push hl
        rst THIS_CHARACTER
        ret

; A statement calls this when it has read all its parts. While the syntax is being checked, it
; makes sure that nothing is left, and returns from the statement. Keeps BC and DE.
end_of_statement:
        test_running
        ret nz
        pop hl
        rst THIS_CHARACTER
        cp NEWLINE
        ret z
        jp bad_syntax

show_report:
        ld sp,(ERR_SP)
        ld hl,_is_shown                 ; even if there is no room to show all of it
        ex (sp),hl
        ld a,(ERR_NR)
        ld (T_ADDR),a
        call note_line_for_cont
        call print_unfinished_buffer
        ld (iy+FLAGX-SYSTEM),0
        ld (iy+DF_SZ-SYSTEM),LOWER_SCREEN_ROWS
        call empty_edit_line
        call clear_lower_screen
        ld bc,1 * 256 + FIRST_COLUMN
        call locate
        ld (iy+DF_SZ-SYSTEM),0
        ld a,(ERR_NR)
        inc a
        call print_digit
        ld a,CH_DIVIDE
        rst PRINT_CHARACTER
        call reported_line
        ld e,0FFh
        jp print_line_number
_is_shown:
        ld a,(T_ADDR)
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
