; From digits to a number. The order of the operations is fixed, because it decides the last bit.

POWERS_IN_A_STRIDE equ 7

; Pushes the number whose digits are at CH_ADD. Uses memory 0.
read_literal:
        call read_whole_digits
        cp CH_POINT
        jr nz,_exponent
        call push_one
        store 0
        call drop
_fraction_digit:
        rst NEXT_CHARACTER
        call is_digit
        jr nc,_exponent
        recall 0
        push_constant ten
        call divide
        store 0
        call push_this_digit
        call multiply
        call add_numbers
        pace PACE_DIGIT
        jr _fraction_digit
_exponent:
        cp CH_E
        ret nz
        pace PACE_EXPONENT
        rst NEXT_CHARACTER
        ld b,a
        cp CH_PLUS
        jr z,_is_signed
        cp CH_MINUS
        jr nz,_has_its_sign
_is_signed:
        rst NEXT_CHARACTER
_has_its_sign:
        ld c,0
_exponent_digit:
        call is_digit
        jr nc,_has_its_power
        sub CH_0
        ld e,a
        ld a,c
        ld c,255                        ; any larger power also overflows, or gives zero
        cp 25
        jr nc,_is_added
        ld c,a
        add a,a
        add a,a
        add a,c
        add a,a
        add a,e
        ld c,a
_is_added:
        rst NEXT_CHARACTER
        jr _exponent_digit
_has_its_power:
        ld a,b
        cp CH_MINUS
        jr z,divide_by_tens
        jr multiply_by_tens

; Pushes the value of the digits at CH_ADD, which may be none. A = the character after them.
read_whole_digits:
        call push_zero
        rst THIS_CHARACTER
_digit:
        call is_digit
        ret nc
        push_constant ten
        call multiply_operator
        call push_this_digit
        call add_numbers
        pace PACE_DIGIT
        rst NEXT_CHARACTER
        jr _digit

push_this_digit:
        rst THIS_CHARACTER
        sub CH_0
        jp push_byte

; x times ten to the power y.
scale_by_number:
        call pop_rounded_byte
        jr nc,_has_its_power
        ld c,255
_has_its_power:
        jr nz,divide_by_tens
; Each scales y by ten to the power C.
multiply_by_tens:
        ld hl,multiply
        jr scale_by_tens
divide_by_tens:
        ld hl,divide
scale_by_tens:
        ld a,c
        and a
        ret z
        ld de,ten
        dec c
        sub POWERS_IN_A_STRIDE
        jr c,_has_its_factor
        ld de,ten_million
        ld c,a
_has_its_factor:
        pace PACE_POWER_OF_TEN
        push bc
        push hl
        call _apply
        pop hl
        pop bc
        jr scale_by_tens
_apply:
        push hl
        ex de,hl
        jp push_from
