; EXP, LN, SQR and **. Each brings its argument into a narrow range, where a polynomial from
; constants.asm is good to the last bit or so.

NEWTON_STEPS    equ 4
ROOT_HALF_MANTISSA equ 35h      ; the first mantissa byte of the square root of 1/2
; ** multiplies out a power below 128, which keeps whole answers whole, unless the result is so
; near the ends of the range (its logarithm 64 or more) that a step on the way might overflow.
LARGE_POWER_EXPONENT equ EXPONENT_BIAS + 8
LARGE_LOGARITHM_EXPONENT equ EXPONENT_BIAS + 7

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

; e^y = 2^n * e^r, where r = y - n ln 2.
exponential:
        call exponent_of_top
        cp EXPONENT_BIAS + 9
        jr c,_is_below_256
        call pop_sign
        jp p,overflow
        jp push_zero
_is_below_256:
        call duplicate
        push_constant one_over_ln_two
        call multiply
        call round_to_nearest
        call duplicate
        call pop_rounded
        ld h,b
        ld l,c
        jr z,_has_its_twos
        ld hl,0
        sbc hl,bc
_has_its_twos:
        push hl
        ld hl,parts_of_ln_two
        call subtract_multiple
        ld hl,exponential_polynomial
        call polynomial
        pop hl
        jp scale_by_twos

; With y = m * 2^n and m near 1, ln y = n ln 2 + 2 artanh((m - 1) / (m + 1)).
logarithm:
        call need_no_sign
        jr z,bad_argument
        ld b,EXPONENT_BIAS
        inc hl
        ld c,a
        ld a,(hl)
        dec hl
        cp ROOT_HALF_MANTISSA
        jr nc,_is_near_one
        inc b
_is_near_one:
        ld (hl),b
        ld a,c
        sub b
        push af
        call duplicate
        call subtract_one
        call swap
        call add_one
        call divide
        ld hl,logarithm_polynomial
        call odd_polynomial
        pop af
        call push_signed_byte
        push_constant ln_two
        call multiply
        jp add_numbers

; Newton's method, on a mantissa from 1/2 up to 2. It ends exactly on the root of a square.
square_root:
        call need_no_sign
        ret z
        ld (hl),EXPONENT_BIAS
        srl a
        jr nc,_has_an_even_exponent
        inc (hl)
_has_an_even_exponent:
        push af
        store 0
        call add_one
        call halve
        ld b,NEWTON_STEPS
_step:
        push bc
        call duplicate
        recall 0
        call swap
        call divide
        call add_numbers
        call halve
        pop bc
        djnz _step
        pop af
        ld hl,-(EXPONENT_BIAS / 2)
        call add_byte_to_hl
        jp scale_by_twos

; x^y = x^n * e^(f ln x), where n and f are the whole part and the fraction of y. Uses memories 0
; to 3: the third holds y, and the fourth x.
power:
        store 2
        call drop
        call need_no_sign
        jr z,power_of_zero
        store 3
        call logarithm
        call duplicate
        recall 2
        call exponent_of_top
        push af
        call multiply
        pop af
        cp LARGE_POWER_EXPONENT
        jr nc,_is_extreme
        call exponent_of_top
        cp LARGE_LOGARITHM_EXPONENT
        jr c,_is_moderate
_is_extreme:
        call swap
        call drop
        jp exponential
_is_moderate:
        call drop
        recall 2
        call absolute
        push af
        call duplicate
        call truncate
        call duplicate
        call pop_rounded
        push af
        call subtract
        call multiply
        call exponential
        pop af
        call multiply_by_whole_power
        pop af
        ret z
        jp reciprocal

; Multiplies y by memory 3 to the power A, by repeated squaring.
multiply_by_whole_power:
        srl a
        push af
        jr nc,_is_multiplied
        recall 3
        call multiply
_is_multiplied:
        pop af
        ret z
        push af
        recall 3
        call duplicate
        call multiply
        store 3
        call drop
        pop af
        jr multiply_by_whole_power

power_of_zero:
        recall 2
        call pop_sign
        jp m,overflow
        ret nz
        call drop
        jp push_one
