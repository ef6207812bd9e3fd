; What the functions share: polynomials, and small steps on the number stack.

; Replaces y with the polynomial at HL: a count, then coefficients from the highest. Uses memory 0.
polynomial:
        push hl
        store 0
        call drop
        pop hl
        ld a,(hl)
        inc hl
        call push_from
_coefficient:
        dec a
        ret z
        push af
        push hl
        recall 0
        call multiply
        pop hl
        call push_from
        push hl
        call add_numbers
        pop hl
        pop af
        jr _coefficient

; Replaces y with the polynomial at HL of its square; the second multiplies that by y.
even_polynomial:
        push hl
        call duplicate
        call multiply
        pop hl
        jr polynomial

odd_polynomial:
        push hl
        call duplicate
        pop hl
        call even_polynomial
        jp multiply

; x less y times the constant at HL. That is given as a count and parts, the first so short that
; their products are exact. Uses memory 1.
subtract_multiple:
        push hl
        store 1
        call drop
        pop hl
        ld a,(hl)
        inc hl
_part:
        push af
        call push_from
        push hl
        recall 1
        call multiply
        call subtract
        pop hl
        pop af
        dec a
        jr nz,_part
        ret

; y - 1. In two halves, since aligning y with 1 would lose its last bit.
subtract_one:
        call _subtract_half
_subtract_half:
        push_constant half
        jp subtract

add_one:
        call push_one
        jp add_numbers

reciprocal:
        call push_one
        call swap
        jp divide

; A = y's exponent byte, and HL points at it.
exponent_of_top:
        call top
        ld a,(hl)
        ret

; Report A if y is negative. Otherwise as `exponent_of_top`, with the zero flag set for zero.
need_no_sign:
        call absolute
        jr nz,bad_argument
        dec hl
        ld a,(hl)
        and a
        ret

bad_argument:
        report BAD_ARGUMENT

; Pushes the whole number that is nearest to y. Carry set if y misses it only in the last bits,
; which is to say that the first A agree.
push_nearest_whole:
        push af
        call duplicate
        call round_to_nearest
        call duplicate_pair
        call subtract
        call drop
        pop bc
        ld a,(hl)
        sub 1
        ret c
        add a,b
        ccf
        ret nc
        ld de,-2 * NUMBER_SIZE
        add hl,de
        cp (hl)
        ret
