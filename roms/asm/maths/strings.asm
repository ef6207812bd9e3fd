; Operations on strings. A new string is made in the work space, which each line empties.

; Pops two strings. A = -1, 0 or 1, as x comes before y, equals it, or comes after.
pop_order_of_strings:
        call pop_five
        push de
        push bc
        call pop_five
        pop hl                          ; what is left of y; BC is what is left of x
_character:
        ld a,h
        or l
        jr z,_y_has_ended
        ld a,b
        or c
        scf
        jr z,_differ
        dec hl
        dec bc
        ex (sp),hl
        ld a,(de)
        cp (hl)
        inc hl
        inc de
        ex (sp),hl
        jr z,_character
_differ:
        pop hl
        sbc a,a
        or 1
        ret
_y_has_ended:
        ld a,b
        or c
        jr nz,_differ
        pop hl
        ret

join_strings:
        call pop_five
        push de
        push bc
        call pop_five
        pop hl
        push hl
        push de
        push bc
        add hl,bc
        jp c,out_of_memory
        ld b,h
        ld c,l
        call push_new_string
        pop bc
        pop hl
        call copy_bytes
        pop bc
        pop hl
        jp copy_bytes

; Pushes a string of BC bytes that are yet to be written. DE = the first. Keeps BC.
push_new_string:
        rst GROW_WORK_SPACE
        push de
        call push_string
        pop de
        ret

code_function:
        call pop_five
        ld a,b
        or c
        jp z,push_byte
        ld a,(de)
        jp push_byte

len_function:
        call pop_five
        jp push_word

chr_function:
        call pop_byte
push_character:
        push af
        ld bc,1
        call push_new_string
        pop af
        ld (de),a
        ret

read_inkey:
        pace PACE_INKEY
        call scan_keyboard
        ld b,h
        ld c,l
        call decode_key
        ld a,(hl)
        jr c,push_character
        ld bc,0
        jp push_string

str_function:
        call number_to_text
        push de
        call push_new_string
        pop hl
        ldir
        ret

; The text is copied, so that checking it can add its hidden numbers.
val_function:
        ld hl,(CH_ADD)
        push hl
        call pop_five
        push de
        inc bc
        rst GROW_WORK_SPACE
        ld (hl),NEWLINE
        pop hl
        push de
        ld (CH_ADD),de
        dec bc
        call copy_bytes
        res RUNNING,(iy+FLAGS-SYSTEM)
        call evaluate_number
        cp NEWLINE
        jp nz,bad_syntax
        set RUNNING,(iy+FLAGS-SYSTEM)
        pop hl
        ld (CH_ADD),hl
        call evaluate
        pop hl
        ld (CH_ADD),hl
        ret
