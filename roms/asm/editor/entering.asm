; NEWLINE: checking the line, and then storing it, running it, or giving it to an INPUT.

HIGHEST_LINE    equ 9999
DIRECT_COMMAND  equ 0FFFEh      ; in PPC

enter_line:
        ld hl,reject_line
        call restart_editor_stack
        call find_cursor
        push hl
        call measure_between
        ld (CURSOR_OFFSET),bc
        pop hl
        call remove_code
        res RUNNING,(iy+FLAGS-SYSTEM)
        call test_in_input
        jp nz,enter_answer
        call read_line_number
        call interpret_statement
        call read_line_number
        ld a,b
        or c
        jp nz,store_line
; Runs what is at CH_ADD as a command, or lists if there is nothing.
run_as_command:
        rst THIS_CHARACTER
        cp NEWLINE
        jp z,list_and_edit

        cp KW_COPY                      ; which would otherwise have nothing to print
        ld b,(iy+DF_SZ-SYSTEM)
        jr z,_has_its_rows
        ld b,SCREEN_ROWS
_has_its_rows:
        call clear_rows
        ld (iy+DF_SZ-SYSTEM),LOWER_SCREEN_ROWS
        res NO_LEADING_SPACE,(iy+FLAGS-SYSTEM)
        ld hl,DIRECT_COMMAND
        ld (PPC),hl
        ld hl,(D_FILE)
        ld (NXTLIN),hl
        ld sp,(ERR_SP)
        pop hl
        jp run_statement

; Takes the hidden numbers out again and puts the cursor back, with CH_ADD at the fault.
reject_line:
        ld hl,(E_LINE)
_code:
        ld a,(hl)
        cp NEWLINE
        jr z,_is_clean
        cp NUMBER_MARK
        inc hl
        jr nz,_code
        dec hl
        ld bc,1 + NUMBER_SIZE
        call close_space
        jr _code
_is_clean:
        ld hl,(E_LINE)
        ld bc,(CURSOR_OFFSET)
        add hl,bc
        ld de,(CH_ADD)
        call compare_addresses
        push af
        ld bc,1
        call open_space_unchecked
        ld a,CURSOR
        ld (de),a
        pop af
        jr nz,_has_its_fault
        inc de                          ; a fault at the cursor shows after it
        ld (CH_ADD),de
_has_its_fault:
        ld hl,edit
        call restart_editor_stack
        call test_in_input
        call z,list_automatically
        jp edit_with_fault

; BC = the number at the start of the line, or 0. CH_ADD ends after it.
read_line_number:
        ld hl,(E_LINE)
        ld (CH_ADD),hl
        ld bc,0
        rst THIS_CHARACTER
_digit:
        call is_digit
        ret nc
        sub CH_0
        ld h,b
        ld l,c
        add hl,hl
        add hl,hl
        add hl,bc
        add hl,hl
        ld e,a
        ld d,0
        add hl,de
        ld de,-(HIGHEST_LINE / 10 + 1)
        ex de,hl
        add hl,bc
        jr c,_is_too_high
        ld b,d
        ld c,e
        rst NEXT_CHARACTER
        jr _digit
_is_too_high:
        rst NEXT_CHARACTER
        call is_digit
        jr c,_is_too_high
        jp bad_syntax

; Stores the text at CH_ADD as line BC, in place of any other. An empty text only deletes.
store_line:
        ld (E_PPC),bc
        ld a,(RAMTOP + 1)
        cp FULL_ROWS_FROM
        call c,clear_screen             ; which gives a small machine its memory back
        ld hl,(STKBOT)
        ld de,(CH_ADD)
        call measure_between
        push bc                         ; the length of the text, with its NEWLINE
        ld hl,(E_PPC)
        call find_line
        ld bc,0
        call z,measure_item             ; BC = the length of the line that it replaces
        ex (sp),hl                      ; the line's place is stacked
        push hl
        push bc
        ld de,LINE_HEADER_SIZE          ; make sure of the room before the old line goes
        add hl,de
        sbc hl,bc
        ld b,h
        ld c,l
        call nc,need_room               ; only if the program grows
        pop bc                          ; the old length
        pop de                          ; the new
        pop hl                          ; the place
        push de
        call suspend_display            ; the display file is about to move
        call close_space
        pop bc
        dec bc                          ; is there more than the NEWLINE?
        ld a,b
        or c
        inc bc
        call nz,insert_line
        call restore_display
        jp list_and_edit

; Inserts line E_PPC at HL, with BC bytes of text from CH_ADD.
insert_line:
        push hl
        push bc
        REPT LINE_HEADER_SIZE
        inc bc
        ENDM
        dec hl                          ; so that D_FILE moves even if it points here
        call open_space_unchecked
        pop bc
        pop hl
        ld de,(E_PPC)
        ld (hl),d
        inc hl
        ld (hl),e
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ex de,hl
        ld hl,(CH_ADD)
        ldir
        ret
