; The table of statements, and those that are too short to have a file.
;
; Each is entered with A = the character after its keyword, both to be checked and to be run.

        table
statements:
        dw lprint_statement, llist_statement, stop_statement, slow_statement
        dw fast_statement, new_statement, scroll_statement, cont_statement
        dw dim_statement, rem_statement, for_statement, goto_statement
        dw gosub_statement, input_statement, load_statement, list_statement
        dw let_statement, pause_statement, next_statement, poke_statement
        dw print_statement, plot_statement, run_command, save_statement
        dw rand_statement, if_statement, cls_statement, unplot_statement
        dw clear_statement, return_statement, copy_statement
        end_table

; A statement with no parts.
MACRO plain_statement, action
        call end_of_statement
        jp action
ENDM

slow_statement:
        plain_statement slow_mode
fast_statement:
        plain_statement fast_mode
scroll_statement:
        plain_statement scroll
cls_statement:
        plain_statement cls
copy_statement:
        plain_statement copy_screen
clear_statement:
        plain_statement clear_variables

rem_statement:
        ret

stop_statement:
        call end_of_statement
        report STOPPED

new_statement:
        call end_of_statement
        call suspend_display
        jp wipe_memory

; A ZX81 lets anything follow the name in these two.
load_statement:
        call evaluate_string
        test_running
        jp nz,load_program
        ret

save_statement:
        call evaluate_string
        test_running
        jp nz,save_program
        ret

pause_statement:
        call evaluate_number
        plain_statement pause_for_number

if_statement:
        call evaluate_number
        expect KW_THEN
        test_running
        jp z,interpret_statement
        call pop_sign
        ret z
        jp interpret_statement

; With a string, this is the CONFIG of a ZXpand, for which there is nothing to do.
llist_statement:
        set TO_PRINTER,(iy+FLAGS-SYSTEM)
        ld hl,zxpand_version
        bit NO_ZXPAND,(hl)
        jr nz,list_statement
        cp NEWLINE
        jr z,list_statement
        call evaluate
        test_is_number
        jr nz,list_from_number
        call end_of_statement
        ret

list_statement:
        call evaluate_number_or_zero
list_from_number:
        call end_of_statement
        call pop_whole
        ld a,b
        and END_OF_PROGRAM - 1
        ld h,a
        ld l,c
        ld (E_PPC),hl
        call find_line
        jp list_from

poke_statement:
        call evaluate_two_numbers
        call end_of_statement
        call pop_rounded_byte
        jp c,out_of_range
        jr z,_has_its_value
        neg
_has_its_value:
        push af
        call pop_whole
        pop af
        ld (bc),a
        ret

plot_statement:
        ld a,FIRST_THAT_UNPLOTS - 1
        jr change_point
unplot_statement:
        ld a,FIRST_THAT_UNPLOTS
change_point:
        push af
        call evaluate_two_numbers
        pop bc
        call end_of_statement
        ld (iy+T_ADDR-SYSTEM),b
        call pop_two_bytes
        jp plot_or_unplot

rand_statement:
        call evaluate_number_or_zero
        call end_of_statement
        call pop_whole
        ld a,b
        or c
        jr nz,rand_stores_seed
rand_reads_frames:
        ld bc,(FRAMES)
rand_stores_seed:
        ld (SEED),bc
        ret
