; The calculator that tapes reach by a restart, and the table of operations that BASIC shares.
; The operation codes follow the restart, so the return address is the calculator's place in them.

OPERAND_BITS    equ 1Fh         ; of the codes from OP_SERIES up
PACKED_EXPONENT_BASE equ 50h

calculator:
        ld (iy+BERG-SYSTEM),b
_operation:
        pop hl
        ld a,(hl)
        inc hl
        push hl
        call perform_paced
        jr _operation

; Does the operation in A, in about the time that programs expect of it.
perform_paced:
        cp OP_SERIES
        jr nc,perform_with_operand
        cp OP_SCALE + 1
        jp nc,bad_syntax
        ld hl,operations
        call look_up_pair
        REPT PACE_OPERATION
        inc de
        ENDM
        call linger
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

; The routine of each code, and the pace to add to it: see paces.asm.
        table
operations:
        dw jump_if_true, 0
        dw swap, 0
        dw drop, 0
        dw subtract, 0
        dw multiply_operator, 0
        dw divide_operator, 0
        dw power, PACE_POWER_OF_ZERO
        dw or_operator, 0
        dw and_operator, 0
        REPT 6
        dw compare_numbers, 0
        ENDM
        dw add_numbers, 0
        dw string_and_operator, 0
        REPT 6
        dw compare_strings, PACE_COMPARE_STRINGS
        ENDM
        dw join_strings, PACE_JOIN
        dw negate, 0
        dw code_function, PACE_CODE
        dw val_function, 0
        dw len_function, PACE_CODE
        dw sine, PACE_SIN
        dw cosine, PACE_SIN
        dw tangent, PACE_TAN
        dw arcsine, PACE_ASN
        dw arccosine, PACE_ASN
        dw arctangent, 0
        dw logarithm, 0
        dw exponential, PACE_EXP
        dw int_function, PACE_INT
        dw square_root, PACE_SQR_OF_ZERO
        dw sgn_function, 0
        dw absolute, 0
        dw peek_function, PACE_PEEK
        dw usr_function, PACE_USR
        dw str_function, PACE_STR
        dw chr_function, PACE_CHR
        dw not_operator, 0
        dw duplicate, 0
        dw modulus, 0
        dw jump_always, 0
        dw push_packed, 0
        dw count_and_jump, 0
        dw is_negative, 0
        dw is_positive, 0
        dw leave_calculator, 0
        dw reduce_angle, 0
        dw truncate, 0
        dw perform_from_berg, 0
        dw scale_by_number, 0
        end_table

perform_from_berg:
        ld a,(BERG)
        jp perform_paced

leave_calculator:
        pop hl
        call top
        ld de,(STKEND)
        pop bc
        jp enter_user_code

count_and_jump:
        dec (iy+BERG-SYSTEM)
        jp jump_if_not_zero

jump_if_true:
        call pop_sign
        jp jump_if_not_zero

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

; Replaces y with c(0) + 2 * the sum of c(k) * T(k, y), for the B packed numbers that follow, of
; which c(0) is the last. They are all pushed first, so that the sum can start from c(0).
; Memory 0 holds 2y, and memories 1 and 2 hold 2T(k) and 2T(k - 1).
chebyshev_series:
        push bc
        call double
        store 0
        store 1
        call drop
        call push_one
        call double
        store 2
        call drop
        pop af
        pop de
        pop hl                          ; the calculator's place
        push de
        push af
_coefficient:
        push af
        call unpack_constant
        pop af
        dec a
        jr nz,_coefficient
        pop af
        ex (sp),hl
        push hl
_term:
        dec a
        ret z
        push af
        call swap
        recall 1
        call multiply
        call add_numbers
        call next_chebyshev_polynomial
        pop af
        jr _term

; T(k + 1) = 2y * T(k) - T(k - 1).
next_chebyshev_polynomial:
        recall 2
        call negate
        recall 1
        store 2
        recall 0
        call multiply
        call add_numbers
        store 1
        jp drop
