; SIN, COS, TAN and their inverses.

; What is left of an angle is taken as zero where it is both under half of the angle's last place
; and too small to print, so that SIN PI is 0, as programs expect.
PLACES_IN_A_NUMBER equ 32
NEGLIGIBLE_EXPONENT equ EXPONENT_BIAS - 27

tangent:
        call duplicate
        call sine
        call swap
        call cosine
        jp divide

cosine:
        ld a,1
        jr sine_turned

sine:
        xor a
; The sine of y and A quarter turns.
sine_turned:
        push af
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

; Brings y to within an eighth of a turn of zero. A = the quarter turns taken out, modulo 4.
take_out_quarter_turns:
        call exponent_of_top
        cp UNIT_EXPONENT
        jr nc,_has_no_fraction
        push af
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
        call exponent_of_top
        pop bc
        pop de
        cp NEGLIGIBLE_EXPONENT
        jr nc,_is_reduced
        add a,PLACES_IN_A_NUMBER
        cp d
_is_reduced:
        ld a,b
        ret nc
        jr _becomes_zero
_has_no_fraction:
        xor a
_becomes_zero:
        ld b,NUMBER_SIZE
        jp fill_with_spaces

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

arctangent:
        call absolute
        push af
        call exponent_of_top
        cp EXPONENT_BIAS + 1
        push af
        call nc,reciprocal
        ld hl,arctangent_polynomial
        call odd_polynomial
        pop af
        ld hl,half_pi
        call nc,subtract_from_constant
        pop af
        ret z
        jp negate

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
        call arctangent
        call double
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
        call arctangent
        call double
        pop af
        ret z
        ld hl,pi
        jr subtract_from_constant

; Replaces y with 1 - y and 1 + y.
one_less_and_one_more:
        call duplicate
        call subtract_one
        call negate
        call swap
        jp add_one
