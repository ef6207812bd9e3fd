; The calculator that tapes reach by a restart, and the table of operations that BASIC shares.
; The operation codes follow the restart, so the return address is the calculator's place in them.

OPERAND_BITS    equ 1Fh         ; of the codes from OP_SERIES up
PACKED_EXPONENT_BASE equ 50h

        pin 0F80h
calculator:
        ld (iy+BERG-SYSTEM),b
_operation:
        pop hl
        ld a,(hl)
        inc hl
        push hl
        call perform_paced
        jr _operation
        end_pin

; Does the operation in A, in about the time that programs expect of it.
perform_paced:
        cp OP_SERIES
        jr nc,perform_with_operand
        cp OP_SCALE + 1
        jp nc,bad_syntax
        ld c,a
        add a,a
        inc a
        ld hl,operations
        call look_up_word
        ex de,hl
        ld b,a
        call linger_for_de
        ld a,b
        dec a
        ld hl,operations
        call look_up_word
        ld a,c
        jp (hl)

perform_with_operand:
        ld c,a
        and OPERAND_BITS
        ld b,a
        ld a,c
        cp OP_RECALL
        jp nc,recall_memory
        cp OP_STORE
        jp nc,store_memory
        cp OP_ZERO
        jp c,chebyshev_series
        ld hl,zero
        jp push_from_table

; The routine, and the hundreds of T-states to add to it: see paces.asm.
MACRO operation, routine, hundreds
        dw routine, hundreds
ENDM

        table
operations:
        operation jump_if_true, 0
        operation swap, 0
        operation drop, 0
        operation subtract, 0
        operation multiply, 0
        operation divide, 0
        operation power, PACE_POWER
        operation or_operator, 0
        operation and_operator, 0
        REPT 6
        operation compare_numbers, 0
        ENDM
        operation add_numbers, 0
        operation string_and_operator, 0
        REPT 6
        operation compare_strings, PACE_COMPARE_STRINGS
        ENDM
        operation join_strings, PACE_JOIN
        operation negate, 0
        operation code_function, PACE_CODE
        operation val_function, 0
        operation len_function, PACE_CODE
        operation sine, PACE_SIN
        operation cosine, PACE_SIN
        operation tangent, PACE_TAN
        operation arcsine, PACE_ASN
        operation arccosine, PACE_ASN
        operation arctangent, PACE_ATN
        operation logarithm, PACE_LN
        operation exponential, PACE_EXP
        operation floor, PACE_INT
        operation square_root, PACE_SQR
        operation sgn_function, 0
        operation absolute, 0
        operation peek_function, PACE_PEEK
        operation usr_function, PACE_PEEK
        operation str_function, 0
        operation chr_function, PACE_CHR
        operation not_operator, 0
        operation duplicate, 0
        operation modulus, 0
        operation jump_always, 0
        operation push_packed, 0
        operation count_and_jump, 0
        operation is_negative, 0
        operation is_positive, 0
        operation leave_calculator, 0
        operation reduce_angle, 0
        operation truncate, 0
        operation perform_from_berg, 0
        operation scale_by_number, 0
        end_table

perform_from_berg:
        ld a,(BERG)
        jp perform_paced

leave_calculator:
        pop hl
        call point_at_top
        pop bc
        jp enter_user_code

count_and_jump:
        dec (iy+BERG-SYSTEM)
        jp jump_if_not_zero

jump_if_true:
        call pop_sign
        jp jump_if_not_zero

        pin 0F90h
jump_always:
        or 1
jump_if_not_zero:
        pop bc
        pop hl
        ld de,1
        jr z,_has_its_offset
        ld e,(hl)
        ld a,e
        rla
        sbc a,a
        ld d,a
_has_its_offset:
        add hl,de
        push hl
        push bc
        ret

push_packed:
        pop bc
        pop hl
        push bc
        call unpack_constant
        ex (sp),hl
        jp (hl)

; Pushes the packed number at HL, which ends past it.
unpack_constant:
        push hl
        call push_zero
        call top
        ex de,hl
        pop hl
        ld a,(hl)
        rlca
        rlca
        and 3
        inc a
        ld c,a
        ld b,0
        ld a,(hl)
        inc hl
        and 3Fh
        jr nz,_has_its_exponent
        ld a,(hl)
        inc hl
_has_its_exponent:
        add a,PACKED_EXPONENT_BASE
        ld (de),a
        inc de
        ldir
        ret
        end_pin

; Clenshaw's recurrence over the B packed numbers that follow. Memory 0 holds 2y; memories 1 and 2
; hold the last two terms, and the result is the newest less the third newest.
chebyshev_series:
        push bc
        call duplicate
        call add_numbers
        store 0
        call drop
        call push_zero
        store 1
        pop bc
_term:
        push bc
        call duplicate
        recall 0
        call multiply
        recall 1
        store 2
        call subtract
        pop bc
        pop de
        pop hl
        push de
        push bc
        call unpack_constant
        pop bc
        ex (sp),hl
        push hl
        push bc
        call add_numbers
        call swap
        store 1
        call drop
        pop bc
        djnz _term
        recall 2
        jp subtract
