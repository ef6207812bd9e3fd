; GOTO and its relatives. Open GOSUBs lie on the machine stack, under the word at ERR_SP.

HIGHEST_TARGET_PAGE equ 0EFh
GOSUB_ROOM      equ 20          ; so that the report still fits when they have filled the memory

goto_statement:
        call evaluate_number
        call end_of_statement
go_to_number:
        call pop_whole
        ld h,b
        ld l,c
; Makes the first line at or after number HL the next to run.
go_to_line:
        ld a,HIGHEST_TARGET_PAGE
        cp h
        jp c,out_of_range
        pace PACE_JUMP
        call find_line
        ld (NXTLIN),hl
        ret

run_command:
        call evaluate_number_or_zero
        call end_of_statement
        call go_to_number
        jp clear_variables

cont_statement:
        call end_of_statement
        ld hl,(OLDPPC)
        jr go_to_line

gosub_statement:
        call evaluate_number
        call end_of_statement
        ld hl,(PPC)
        inc hl
        ex (sp),hl
        push hl
        ld (ERR_SP),sp
        call go_to_number
        ld bc,GOSUB_ROOM
        jp need_room

return_statement:
        call end_of_statement
        pop de
        pop hl
        ld a,h
        cp GOSUB_END_MARK
        jr z,_has_no_gosub
        push de
        ld (ERR_SP),sp
        jr go_to_line
_has_no_gosub:
        push hl
        push de
        report RETURN_WITHOUT_GOSUB
