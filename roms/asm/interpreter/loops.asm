; FOR and NEXT. All that a loop knows is in its variable: value, limit, step and line.

LOOP_SIZE       equ 3 * NUMBER_SIZE + 2

; Steps over a loop's one-letter name. C = its kind and letter.
read_loop_name:
        call read_name
        ld a,c
        cp NUMBER_KIND
        ret nc
        jp bad_syntax

; Pushes the start, limit and step. C = the name.
read_for:
        call read_loop_name
        push bc
        expect CH_EQUALS
        call evaluate_number
        expect KW_TO
        call evaluate_number
        cp KW_STEP
        jr z,_has_a_step
        test_running
        call nz,push_one
        jr _has_its_numbers
_has_a_step:
        rst NEXT_CHARACTER
        call evaluate_number
_has_its_numbers:
        pop bc
        ret

begin_loop:
        pace PACE_FOR
        call make_loop_variable
        push hl
        inc hl
        ex de,hl
        ld hl,(STKEND)
        ld bc,-3 * NUMBER_SIZE
        add hl,bc
        ld (STKEND),hl
        ld bc,3 * NUMBER_SIZE
        ldir
        ld hl,(PPC)
        inc hl
        ex de,hl
        ld (hl),e
        inc hl
        ld (hl),d
        pop hl
        call is_loop_over
        ret nz
        ld a,(hl)
        and LETTER_BITS
        or LETTER_BASE
        ld c,a

; Goes on after the next line that begins with NEXT and the letter in C, or else to the end.
skip_loop:
        ld hl,(NXTLIN)
        call is_program_end
        ret nc
        push bc
        call measure_item
        pop bc
        ld (NXTLIN),de
        ld de,LINE_HEADER_SIZE
        add hl,de
        ld (CH_ADD),hl
        rst THIS_CHARACTER
        cp KW_NEXT
        jr nz,skip_loop
        rst NEXT_CHARACTER
        cp c
        jr nz,skip_loop
        ret

; HL = the loop variable that C names. A plain number grows into one where it stands.
make_loop_variable:
        call search_variables
        ld a,c
        jr c,_is_new
        bit 7,(hl)
        ret nz
        ld bc,LOOP_SIZE - NUMBER_SIZE
        call open_space
        inc hl
        jr _names_it
_is_new:
        pace PACE_NEW_LOOP
        ld bc,1 + LOOP_SIZE
        call append_variable
_names_it:
        or LOOP_KIND
        ld (hl),a
        ret

continue_loop:
        pace PACE_NEXT
        call search_variables
        jp c,no_such_variable
        bit 7,(hl)
        jr nz,_is_a_loop
        report NEXT_WITHOUT_FOR
_is_a_loop:
        push hl
        inc hl
        push hl
        call push_from
        ld bc,NUMBER_SIZE
        add hl,bc
        call push_from
        call add_numbers
        pop de
        call pop_into
        pop hl
        call is_loop_over
        ret z
        ld de,1 + 3 * NUMBER_SIZE
        add hl,de
        xor a
        call look_up_word
        jp go_to_line

; Zero flag set if the loop variable at HL has passed its limit. Keeps HL.
is_loop_over:
        push hl
        inc hl
        call push_from
        call push_from
        inc hl
        bit 7,(hl)
        call nz,swap
        call subtract
        call pop_sign
        pop hl
        dec a
        ret
