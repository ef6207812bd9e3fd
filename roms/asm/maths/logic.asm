; Comparisons, signs and truth.

; Which signs of a difference make each comparison true, in the order of the operation codes.
IF_NEGATIVE     equ 1
IF_ZERO         equ 2
IF_POSITIVE     equ 4
IS_TURNED_ROUND equ 80h         ; it takes y - x; subtraction is not quite symmetric

        table
comparisons:
        db IF_NEGATIVE | IF_ZERO
        db IF_NEGATIVE | IF_ZERO | IS_TURNED_ROUND
        db IF_NEGATIVE | IF_POSITIVE
        db IF_POSITIVE
        db IF_POSITIVE | IS_TURNED_ROUND
        db IF_ZERO
        end_table

; Pops y. A = its sign: -1, 0 or 1, with the flags to match.
pop_sign:
        call drop
        ld a,(hl)
        and a
        ret z
        inc hl
        ld a,(hl)
        rla
        sbc a,a
        or 1
        ret

; Each makes the comparison whose operation code is in A.
compare_numbers:
        call prepare_comparison
        push af
        call subtract
        call pop_sign
        jr judge_difference

compare_strings:
        call prepare_comparison
        push af
        call pop_order_of_strings
judge_difference:
        pop bc
        inc a
        jr z,_has_its_bit
        rr b
        dec a
        jr z,_has_its_bit
        rr b
_has_its_bit:
        rr b
push_carry:
        jp c,push_one
        jp push_zero

; A = the comparison's entry. Swaps the operands if that says so.
prepare_comparison:
        dec a
        and 7
        ld hl,comparisons
        call add_byte_to_hl
        ld a,(hl)
        and a
        ret p
        push af
        call swap
        pop af
        ret

not_operator:
        call pop_sign
        sub 1
        jr push_carry

is_negative:
        call pop_sign
        rla
        jr push_carry

is_positive:
        call pop_sign
        dec a
        sub 1
        jr push_carry

sgn_function:
        call pop_sign
        jp push_signed_byte

or_operator:
        call pop_sign
        ret z
        call drop
        jp push_one

and_operator:
        call pop_sign
        ret nz
        call drop
        jp push_zero

string_and_operator:
        call pop_sign
        ret nz
        call pop_five
        ld bc,0
        jp push_string
