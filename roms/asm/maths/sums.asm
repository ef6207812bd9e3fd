; Adding and subtracting.

; A shift of more places than this leaves nothing of a mantissa, even by rounding.
LONGEST_SHIFT   equ 33

subtract:
        call exponent_of_top
        and a
        jp z,drop
        call negate
; The smaller is rounded to the larger's last place, and no further bits are kept.
add_numbers:
        save_alternate_hl
        call pop_operands
        ld a,b
        exx
        cp b
        exx
        jr nc,_are_in_order
        ex de,hl                        ; exchange the mantissas, exponents and signs
        push bc
        exx
        ex de,hl
        ld a,b
        push bc
        exx
        pop bc
        exx
        pop bc
        exx
_are_in_order:                          ; the larger exponent is in A and B, its mantissa in DE
        exx
        sub b
        ld b,a                          ; B' = how far to shift the smaller
        ld a,c
        exx
        rla                             ; give the smaller its sign, as 40 bits with A on top
        ld a,0
        call c,negate_40_bits
        call shift_rounding
        bit 7,c
        jr nz,_larger_is_negative
        add hl,de
        exx
        adc hl,de
        exx
        adc a,0
        jr _has_the_sum
_larger_is_negative:
        and a
        sbc hl,de
        exx
        sbc hl,de
        exx
        sbc a,0
_has_the_sum:
        ld e,b                          ; the exponent
        ld d,0
        ld c,a                          ; the sign
        rrca
        cp c                            ; equal for 00h and FFh, where the sum fits 32 bits
        ld a,c
        jr z,_fits
        inc de                          ; halve it, while it is still signed
        exx
        ld b,1
        exx
        call shift_rounding
_fits:
        bit 7,c
        call nz,negate_40_bits
        and a
        jr nz,_is_minus_two_to_32
        exx
        or h
        or l
        exx
        or h
        or l
        ld a,0
        jp nz,pack
        pace PACE_ZERO_SUM
        jp pack
_is_minus_two_to_32:                    ; which fitted while signed, but does not as a size
        exx
        ld h,80h
        exx
        inc de
        xor a
        jp pack

; These three work on the signed 40 bits of A, HL' and HL, and keep BC and DE.
negate_40_bits:
        cpl
        push af
        call _complement
        exx
        call _complement
        exx
        pop af
        jr increment_40_bits
_complement:
        ld a,h
        cpl
        ld h,a
        ld a,l
        cpl
        ld l,a
        ret

; Shifts right B' times, with halves going towards plus infinity.
shift_rounding:
        exx
        ld c,a
        ld a,b
        cp LONGEST_SHIFT + 1
        ld a,c
        jr c,_leaves_something
        xor a
        ld h,a
        ld l,a
        exx
        ld h,a
        ld l,a
        ret
_leaves_something:
        and a
        inc b
        jr _count
_bit:
        sra a
        rr h
        rr l
        exx
        rr h
        rr l
        exx
_count:
        djnz _bit
        exx
        ret nc
increment_40_bits:
        inc l
        ret nz
        inc h
        ret nz
        exx
        inc l
        jr nz,_has_carried
        inc h
_has_carried:
        exx
        ret nz
        inc a
        ret
