; LET. The target is found first, and noted in DEST, STRLEN and FLAGX while the value is worked out.

read_let:
        call find_target
        expect CH_EQUALS
        test_is_number
        call evaluate_as_flagged        ; not a jump, so that USR finds the stack as deep as on a ZX81
        ret

let:
        pace PACE_LET
; Pops the value into the target.
assign:
        test_is_number
        jr z,assign_string
        ld hl,(DEST)
        bit NEW_VARIABLE,(iy+FLAGX-SYSTEM)
        call nz,make_number_variable
        inc hl
        ex de,hl
        jp pop_into

; Reads a variable to be assigned. DEST = the byte before its number, its text, or its name if it
; does not exist yet.
find_target:
        ld (iy+FLAGX-SYSTEM),0          ; not for each line, since 1K programs keep code there
        rst THIS_CHARACTER
        ld (DEST),hl
        call find_variable
        jr c,_is_new
        call select_part
        test_running
        ret z
        test_is_number
        jr nz,_has_its_place
        call pop_five
        ld (STRLEN),bc
        ex de,hl
        and a
        jr z,_has_its_place
        set WHOLE_STRING,(iy+FLAGX-SYSTEM)
_has_its_place:
        ld (DEST),hl
        ret
_is_new:
        rst THIS_CHARACTER
        cp CH_OPEN
        jp z,no_such_variable
        set NEW_VARIABLE,(iy+FLAGX-SYSTEM)
        ret

; Appends a number with the name at DEST. HL = the last byte of its name.
make_number_variable:
        pace PACE_NEW_NUMBER
        ld bc,NUMBER_SIZE
_measure:
        inc bc
        call next_in_name
        jr c,_measure
        call append_variable
        ex de,hl
        ld hl,(DEST)
        ld a,(hl)
        or NUMBER_KIND
        ld (de),a
        call next_in_name
        jr nc,_is_named
        ld c,a
        ld a,(de)
        xor NUMBER_KIND XOR (LONG_NAME_KIND | 80h)
        ld (de),a
        ld a,c
_character:
        inc de
        ld (de),a
        call next_in_name
        jr c,_character
        ld a,(de)
        or 80h
        ld (de),a
_is_named:
        ex de,hl
        ret

assign_string:
        bit NEW_VARIABLE,(iy+FLAGX-SYSTEM)
        ld hl,(DEST)
        jr nz,append_string
        bit WHOLE_STRING,(iy+FLAGX-SYSTEM)
        jr z,overwrite_string
        call _header_of_old
        call append_string
        call _header_of_old
        jp remove_variable
_header_of_old:
        ld hl,(DEST)
        ld de,-STRING_HEADER_SIZE
        add hl,de
        ret

; Pops a string into a new variable, whose letter is in the byte at HL.
append_string:
        pace PACE_NEW_STRING
        ld a,(hl)
        and LETTER_BITS
        or STRING_KIND
        push af
        call pop_five
        ld (X_PTR),de                   ; it moves if it is in the work space
        pop af
        call linger_over_bytes
        ld hl,STRING_HEADER_SIZE
        add hl,bc
        call append_sized_variable
        ld hl,(X_PTR)
        jp copy_bytes

; Pops a string over the STRLEN characters at DEST, cut or padded to fit. The two may overlap.
overwrite_string:
        ld bc,(STRLEN)
        call linger_over_bytes
        call pop_five
        ld hl,(STRLEN)
        and a
        sbc hl,bc
        jr nc,_has_its_length
        ld bc,(STRLEN)
        ld hl,0
_has_its_length:
        call linger_over_bytes
        push hl                         ; how many spaces follow
        ld hl,(DEST)
        ex de,hl
        call compare_addresses
        jr nc,_upwards
        ld a,b
        or c
        jr z,_pad
        add hl,bc
        ex de,hl
        add hl,bc
        ex de,hl
        push de
        dec hl
        dec de
        lddr
        pop de
        jr _pad
_upwards:
        call copy_bytes
_pad:
        pop bc
        ex de,hl
        jp clear_bytes
