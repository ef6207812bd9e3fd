; The editor's loop, and what each key does in it. MODE is 0, KEY_FUNCTION or KEY_GRAPHICS.

LETTER_TO_COMMAND equ KW_NEW - CH_A
FIRST_GRAPHICS_KEY equ KEY_COUNT + 5     ; the numbers of SHIFT with A, and with H
LAST_GRAPHICS_KEY equ KEY_COUNT + 34

list_and_edit:
        ld (iy+DF_SZ-SYSTEM),LOWER_SCREEN_ROWS
        call empty_edit_line
; The same, keeping what has been typed.
list_and_go_on_editing:
        call list_automatically
; Shows the line with no fault marked, and takes the next key.
edit:
        ld hl,0
        ld (CH_ADD),hl
; The same, with the fault at CH_ADD.
edit_with_fault:
        ld hl,edit                      ; a key for which there is no room is ignored
        call restart_editor_stack
        call show_edit_line
take_key:
        call wait_for_key
        ld (iy+ERR_NR-SYSTEM),ALL_IS_WELL
        call code_of_key
        cp KEY_UP
        jr c,_is_typed
        cp KEY_FUNCTION + 1
        jr nc,_is_typed
        sub KEY_UP
        ld hl,editing_keys
        call look_up_word
        jp (hl)
_is_typed:
        jp insert_code

; Empties the machine stack down to the GOSUBs, and puts HL at its base. Both a return and a
; report then lead there.
restart_editor_stack:
        pop de
        ld sp,(ERR_SP)
        ex (sp),hl
        ld (iy+ERR_NR-SYSTEM),ALL_IS_WELL
        ex de,hl
        jp (hl)

        table
editing_keys:
        dw previous_line_key
        dw next_line_key
        dw cursor_left
        dw cursor_right
        dw graphics_key
        dw edit_key
        dw enter_line
        dw rub_out
        dw leave_mode
        dw function_key
        end_table

; A = what key number A, whose plain or shifted code is at HL, gives in the present mode.
code_of_key:
        ld b,a
        ld a,(MODE)
        cp KEY_GRAPHICS
        jr z,_in_graphics_mode
        ld (iy+MODE-SYSTEM),0
        and a
        ld a,b
        jr z,_in_letter_mode
        cp KEY_COUNT + 1
        ld de,function_keys - plain_keys
        jr c,_has_its_table
        ld de,function_keys - shifted_keys
_has_its_table:
        add hl,de
        ld a,(hl)
        ret
_in_letter_mode:
        ld a,(hl)
        bit LETTER_MODE,(iy+FLAGS-SYSTEM)
        ret nz
        call is_letter
        ret nc
        add a,LETTER_TO_COMMAND
        ret
_in_graphics_mode:
        ld a,b
        sub FIRST_GRAPHICS_KEY
        cp LAST_GRAPHICS_KEY - FIRST_GRAPHICS_KEY + 1
        jr nc,_is_inverted
        ld de,graphics_keys - (plain_keys - 1 + FIRST_GRAPHICS_KEY)
        add hl,de
        ld a,(hl)
        ret
_is_inverted:
        ld a,(hl)
        cp NEWLINE
        ld a,KEY_NOTHING
        ret z
        ld a,(hl)
        or INVERSE
        ret

graphics_key:
        ld (iy+MODE-SYSTEM),KEY_GRAPHICS
        ret

function_key:
        ld (iy+MODE-SYSTEM),KEY_FUNCTION
        ret

leave_mode:
        ld (iy+MODE-SYSTEM),0
        ret

; Zero flag clear during an INPUT.
test_in_input:
        bit IN_INPUT,(iy+FLAGX-SYSTEM)
        ret

previous_line_key:
        call test_in_input
        ret nz
        ld hl,(E_PPC)
        call find_line
        ex de,hl
        jr make_line_current

next_line_key:
        call test_in_input
        ret nz
        ld hl,(E_PPC)
        inc hl
        call find_line_or_last
make_line_current:
        call number_of_line
        ld (E_PPC),hl
        jp list_and_go_on_editing

; HL = the address of line HL, or the next, or else the last. Carry clear if there is no program.
find_line_or_last:
        call find_line
        call is_program_end
        ret c
        ex de,hl
        jp is_program_end

; Replaces what is being typed by the current line.
edit_key:
        call empty_edit_line
        call test_in_input
        ret nz
        ld hl,(E_PPC)
        call find_line_or_last
        ret nc
        push hl
        call measure_item
        call need_room
        pop hl
        push hl
        call number_of_line
        ld a,4
        call insert_line_number
        pop hl
        ld de,LINE_HEADER_SIZE
        add hl,de
_code:
        call next_visible_code
        cp NEWLINE
        ret z
        push hl
        ld hl,(STKBOT)
        dec hl
        call insert_code_at
        pop hl
        jr _code

; Types HL in A columns.
insert_line_number:
        ld b,a
        ld a,h
        or l
        jr z,_has_no_digits
        push bc
        ld bc,-10
        ld de,-1
_divide:
        inc de
        add hl,bc
        jr c,_divide
        ld a,l
        add a,10 + CH_0
        ex de,hl
        pop bc
_has_no_digits:
        push af
        ld a,b
        dec a
        call nz,insert_line_number
        pop af
        jp insert_code
