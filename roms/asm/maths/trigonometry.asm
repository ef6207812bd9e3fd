; SIN, COS, TAN and their inverses.
;
; No number is exactly PI / 6 or any other multiple of 15 degrees, here called a step. An angle that
; misses one only in its last bits is taken to mean it, and tables give the results.

STEPS_IN_A_QUARTER equ 6         ; of a turn
STEPS_IN_A_THIRD equ 4           ; of PI
SURE_BITS_OF_AN_ANGLE equ 30
; From here up, an angle's last bits are too large a part of a step.
COARSE_ANGLE_EXPONENT equ EXPONENT_BIAS + 22

tangent:
        call duplicate
        xor a
        call sine_turned
        call swap
        call cosine
        call divide
        jp tidy_result

; The literal .5 is one unit short of a half, and SIN (PI/6) equals it on a ZX81.
sine:
        call exponent_of_top
        push af
        xor a
        call sine_turned
        pop af
        cp EXPONENT_BIAS
        ret nz
        call duplicate
        call absolute
        push_constant half
        call subtract
        call pop_sign
        ret nz
        call pop_sign
        push af
        push_constant point_five
        pop af
        ret p
        jp negate

cosine:
        ld a,1
; The sine of y and A quarter turns.
sine_turned:
        push af
        call exponent_of_top
        cp COARSE_ANGLE_EXPONENT
        jr nc,_is_between_steps
        ld a,SURE_BITS_OF_AN_ANGLE
        call push_nearest_step
        jr c,_is_at_a_step
        call drop
_is_between_steps:
        call take_out_quarter_turns
        pop bc
        add a,b
        push af
        rrca
        jr c,_is_a_cosine
        ld hl,sine_polynomial
        call odd_polynomial
        jr _has_its_size
_is_a_cosine:
        ld hl,cosine_polynomial
        call even_polynomial
_has_its_size:
        pop af
        and 2
        ret z
        jp negate
_is_at_a_step:
        pace PACE_SERIES_LEFT_OUT
        call drop_under
        ld a,4 * STEPS_IN_A_QUARTER
        call push_byte
        call modulus
        call drop
        call pop_rounded
        pop bc                          ; B counts quarter turns, and A the steps beyond them
        dec b
_quarter:
        inc b
        sub STEPS_IN_A_QUARTER
        jr nc,_quarter
        push bc
        add a,STEPS_IN_A_QUARTER
        bit 0,b
        jr z,_is_rising
        cpl
        add a,STEPS_IN_A_QUARTER + 1
_is_rising:
        ld b,a
        ld hl,sines_of_steps
        call push_from_table
        jr _has_its_size

; Pushes the whole number of steps that is nearest to the angle y. Carry set if A bits agree.
push_nearest_step:
        push af
        call duplicate
        push_constant steps_in_a_radian
        call multiply
        pop af
        call push_nearest_whole
        push af
        call drop_under
        pop af
        ret

; Brings y to within an eighth of a turn of zero. A = the quarter turns taken out, modulo 4.
take_out_quarter_turns:
        call exponent_of_top
        cp UNIT_EXPONENT
        jr nc,_has_no_fraction
        call duplicate
        push_constant two_over_pi
        call multiply
        call round_to_nearest
        call duplicate
        call duplicate
        ld hl,-2
        call scale_by_twos
        call floor
        ld hl,2
        call scale_by_twos
        call subtract
        call pop_rounded
        push af
        ld hl,parts_of_half_pi
        call subtract_multiple
        pop af
        ret
_has_no_fraction:
        pace PACE_SERIES_LEFT_OUT
        ld b,NUMBER_SIZE
        xor a
        jp clear_b_bytes

; Replaces the angle y with the v from -1 to 1 for which sin y = sin (v * PI / 2).
reduce_angle:
        call take_out_quarter_turns
        push af
        push_constant two_over_pi
        call multiply
        pop af
        push af
        rrca
        jr nc,_has_its_size
        call absolute
        call subtract_one
        call negate
_has_its_size:
        pop af
        and 2
        ret z
        jp negate

; A ZX81 gives PI / 3 one unit less when it is negative, and programs that convert it to whole
; degrees get -60 by that.
arctangent:
        call absolute
        push af
        call arctangent_of_size
        call tidy_angle
        ld c,a
        pop af
        ret z
        ld a,c
        cp STEPS_IN_A_THIRD
        jp nz,negate
        ld hl,(STKEND)
        dec hl
        dec (hl)
        jp negate

arctangent_of_size:
        pace PACE_ATN
        call exponent_of_top
        cp EXPONENT_BIAS + 1
        push af
        call nc,reciprocal
        ld hl,arctangent_polynomial
        call odd_polynomial
        pop af
        ret c
        ld hl,half_pi
subtract_from_constant:
        call push_from
        call swap
        jp subtract

; asn y = 2 atn (y / (1 + sqr ((1 - y) * (1 + y)))), which has no pole.
arcsine:
        call absolute
        push af
        call duplicate
        call one_less_and_one_more
        call multiply
        call square_root
        call add_one
        call divide
        call arctangent_of_size
        call double
        call tidy_angle
        pop af
        ret z
        jp negate

; acs y = 2 atn sqr ((1 - y) / (1 + y)), which keeps its accuracy near 1.
arccosine:
        call absolute
        push af
        call one_less_and_one_more
        call divide
        call square_root
        call arctangent_of_size
        call double
        pop af
        ld hl,pi
        call nz,subtract_from_constant
; Makes an angle from 0 to PI exact if it is at a step. A = that step, or else 0.
tidy_angle:
        ld a,SURE_BITS_OF_A_RESULT
        call push_nearest_step
        ld a,0
        jp nc,drop
        call drop_under
        call pop_rounded
        push af
        ld b,a
        ld hl,angles_of_steps
        call push_from_table
        pop af
        ret

; Replaces y with 1 - y and 1 + y.
one_less_and_one_more:
        call duplicate
        call subtract_one
        call negate
        call swap
        jp add_one
