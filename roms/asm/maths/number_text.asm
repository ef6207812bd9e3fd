; From a number to its text. The work is done in the first five memories.

TEXT            equ MEMBOT
DIGIT_COUNT     equ 10
DIGITS          equ MEMBOT + 15
SHOWN_DIGITS    equ 8
HIGHEST_PLAIN_POWER equ 12
LOWEST_PLAIN_POWER equ -5
; log10(2), and -128.5 times it, in 65536ths.
LOG_TWO         equ 19728
LOG_START_HIGH  equ 0D9h
LOG_START_LOW   equ 5178h

; Pops y. DE = its text, BC = the length of that.
number_to_text:
        call absolute
        ld de,TEXT
        ld a,CH_MINUS
        call nz,put_text
        dec hl
        ld a,(hl)
        and a
        jr nz,_is_not_zero
        pace PACE_TEXT_OF_ZERO
        call drop
        ld de,TEXT
        ld a,CH_0
        call put_text
        jr _is_written
_is_not_zero:
        push de
        call make_digits
        call round_digits
        pop de
        call lay_out_digits
_is_written:
        ld hl,TEXT
        ex de,hl
        call measure_between
        ex de,hl
        ret

; Adds the code in A to the text at DE.
put_text:
        ld (de),a
        inc de
        ret

; Pops y, whose exponent byte is in A, into DIGITS. C = the power of ten of the first of those.
make_digits:
        ld b,a
        ld a,LOG_START_HIGH
        ld hl,LOG_START_LOW
        ld de,LOG_TWO
_estimate_power:
        add hl,de
        adc a,0
        djnz _estimate_power
        inc a
        push af
        pace PACE_TEXT
        sub SHOWN_DIGITS + 1
        ld c,a
        jp p,_is_large
        neg
        ld c,a
        call multiply_by_tens
        jr _is_scaled
_is_large:
        call divide_by_tens
_is_scaled:
        call round_to_nearest
        call pop_unpacked
        ld a,UNIT_EXPONENT
        sub b
        ld b,a
_shift:
        exx
        srl d
        rr e
        exx
        rr d
        rr e
        djnz _shift
        ld hl,DIGITS + DIGIT_COUNT
        ld c,DIGIT_COUNT
_digit:
        call divide_by_ten
        dec hl
        ld (hl),a
        dec c
        jr nz,_digit
        pop af
        ld c,a
        ret

; Divides DE' and DE by ten. A = the remainder. Keeps C and HL.
divide_by_ten:
        xor a
        ld b,32
_bit:
        sla e
        rl d
        exx
        rl e
        rl d
        exx
        rla
        cp 10
        jr c,_next
        sub 10
        inc e
_next:
        djnz _bit
        ret

; Rounds DIGITS to eight. HL = the first that is not zero, C = its power of ten, and B = how many
; there are up to the last that is not zero.
round_digits:
        push bc
        call first_digit
        pop bc
        ld de,SHOWN_DIGITS
        add hl,de
        ld a,l
        cp LOW (DIGITS + DIGIT_COUNT)
        jr nc,_trim
        ld a,(hl)
        cp 5
        jr c,_trim
_carry:
        dec hl
        inc (hl)
        ld a,(hl)
        cp 10
        jr z,_carry
        inc hl
_trim:
        dec hl
        ld a,(hl)
        and a
        jr z,_trim
        ld b,l
        call first_digit
        ld a,b
        sub l
        inc a
        ld b,a
        ret

; HL = the first digit that is not zero. Takes one from C for each before it.
first_digit:
        ld hl,DIGITS
_digit:
        ld a,(hl)
        and a
        ret nz
        inc hl
        dec c
        jr _digit

; Writes the B digits at HL to DE, the first being worth ten to the power C.
lay_out_digits:
        ld a,c
        sub LOWEST_PLAIN_POWER
        cp HIGHEST_PLAIN_POWER - LOWEST_PLAIN_POWER + 1
        jr nc,_has_an_exponent
        inc c
        jp m,_is_small
        ld a,CH_0
        call z,put_text
        jr put_digits
_is_small:
        ld a,CH_POINT
        call put_text
        ld a,CH_0
_leading_zero:
        call put_text
        inc c
        jr nz,_leading_zero
        jr put_remaining_digits
_has_an_exponent:
        push bc
        ld c,1
        call put_digits
        pop bc
        ld a,CH_E
        call put_text
        ld a,CH_PLUS
        bit 7,c
        jr z,_has_its_sign
        xor a
        sub c
        ld c,a
        ld a,CH_MINUS
_has_its_sign:
        call put_text
        ld a,c
        ld b,CH_0 - 1
_tens:
        inc b
        sub 10
        jr nc,_tens
        add a,10 + CH_0
        ld c,a
        ld a,b
        cp CH_0
        call nz,put_text
        ld a,c
        jp put_text

; Writes the B digits at HL with C places, padded with zeros, before the point.
put_digits:
        inc c
_whole_place:
        dec c
        ld a,b
        jr z,_fraction
        and a
        jr z,_has_its_digit
        dec b
        ld a,(hl)
        inc hl
_has_its_digit:
        add a,CH_0
        call put_text
        jr _whole_place
_fraction:
        and a
        ret z
        ld a,CH_POINT
        call put_text
put_remaining_digits:
        ld a,(hl)
        inc hl
        add a,CH_0
        call put_text
        djnz put_remaining_digits
        ret
