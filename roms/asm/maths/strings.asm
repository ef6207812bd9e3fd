; Operations on strings. A new string is made in the work space, which each line empties.

; Pops two strings. A = -1, 0 or 1, as x comes before y, equals it, or comes after.
pop_order_of_strings:
        call pop_five
        push de
        push bc
        call pop_five
        pop hl
        xor a                           ; the answer if one begins the other
        sbc hl,bc
        jr z,_has_the_shorter_length
        dec a
        jr nc,_has_the_shorter_length
        add hl,bc
        ld b,h
        ld c,l
        ld a,1
_has_the_shorter_length:
        pop hl
        push af
_character:
        ld a,b
        or c
        jr z,_are_alike
        dawdle 2
        ld a,(de)
        cp (hl)
        inc de
        inc hl
        dec bc
        jr z,_character
        pop bc
        sbc a,a
        or 1
        ret
_are_alike:
        pop af
        ret

; Makes room for both while they are still stacked, and fills it from the end.
join_strings:
        call length_of_top
        ld de,-NUMBER_SIZE
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        add hl,bc
        jp c,out_of_memory
        ld b,h
        ld c,l
        rst GROW_WORK_SPACE
        push bc
        inc hl
        call pop_string_before_hl
        call pop_string_before_hl
        ex de,hl
        pop bc
        jp push_string

; Pops a string to the bytes that end just before HL. HL = the first of them.
pop_string_before_hl:
        push hl
        call pop_five
        pop hl
        and a
        sbc hl,bc
        push hl
        ex de,hl
        call copy_bytes
        pop hl
        ret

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

        table
lone_newline:
        db NEWLINE
        end_table

; Joining a NEWLINE to the text makes it a line in the work space, where checking it can add its
; hidden numbers.
val_function:
        ld de,lone_newline
        ld bc,1
        call push_string
        call join_strings
        call pop_five
        ld hl,(CH_ADD)
        push hl
        res RUNNING,(iy+FLAGS-SYSTEM)
        call evaluate_line_at_de
        set RUNNING,(iy+FLAGS-SYSTEM)
        call evaluate_line_at_de
        pop hl
        ld (CH_ADD),hl
        ret

; Evaluates a line that is all one number. Keeps DE.
evaluate_line_at_de:
        ld (CH_ADD),de
        push de
        call evaluate
        pop de
        call need_number
        jp need_end_of_line
