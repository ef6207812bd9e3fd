; The four operations, rounding exactly as a ZX81 does, since programs compare and print results.
;
; A number is an exponent byte and a 32-bit mantissa whose top bit, always 1, holds the sign.
; Unpacked, a mantissa is in HL' and HL, or DE' and DE, with the high word in the alternate pair.

EXPONENT_BIAS   equ 128         ; the exponent byte of the numbers from 1/2 up to 1
UNIT_EXPONENT   equ 160         ; the exponent byte at which the mantissa counts in units

; Pops y to HL, with its exponent in B' and its sign in bit 7 of C'; and x to DE, B and C.
pop_operands:
        call pop_unpacked
        ex de,hl
        push bc
        exx
        ex de,hl
        pop bc
        exx
; Pops y to DE, with its exponent in B and its sign in bit 7 of C. Keeps HL, HL' and BC'.
pop_unpacked:
        push hl
        call pop_five
        pop hl
        and a
        jr nz,_has_a_mantissa
        ld b,a
        ld c,a
        ld d,a
        ld e,a
        jr _has_its_top_bit
_has_a_mantissa:
        scf
_has_its_top_bit:
        push de
        exx
        pop de
        push af
        ld a,e
        ld e,d
        ld d,a
        pop af
        jr nc,_is_zero
        set 7,d
_is_zero:
        exx
        ld d,c
        ld c,e
        ld e,b
        ld b,a
        ret

subtract:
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
        ex de,hl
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
_are_in_order:
        exx
        sub b
        ld b,a
        ld a,c
        exx
        rla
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
        ld e,b
        ld d,0
        ld c,a
        rrca
        cp c                            ; equal for 00h and FFh, where the sum fits 32 bits
        ld a,c
        jr z,_fits
        inc de
        exx
        ld b,1
        exx
        call shift_rounding
_fits:
        bit 7,c
        call nz,negate_40_bits
        and a
        jr z,pack
        exx                             ; the sum was exactly -2^32
        ld h,80h
        exx
        inc de
        xor a

; Pushes the mantissa in HL, with eight more bits in A, the signed exponent in DE and the sign in
; bit 7 of C. It must be jumped to, with HL' saved on the machine stack.
pack:
        ld b,a
        exx
        ld a,h
        or l
        exx
        or h
        or l
        jr z,_is_zero
        exx
        bit 7,h
        exx
        jr nz,_is_normal
_shift:
        dec de
        sla b
        adc hl,hl
        exx
        adc hl,hl
        exx
        jp p,_shift
_is_normal:
        bit 7,d
        jr nz,_is_zero
        ld a,d
        or e
        jr z,_is_the_least
        xor a
        sla b
        call c,increment_40_bits
        add a,e
        jr c,overflow
        inc d
        dec d
        jr nz,overflow
        ld b,l
        exx
        push hl
        exx
        pop de
        ld l,e
        ld e,d
        ld d,l
        rl e
        rl c
        rr e
        ld c,h
        jr _is_packed
_is_zero:
        pace PACE_ZERO_RESULT
        xor a
        ld c,a
        jr _has_no_more_bits
_is_the_least:
        inc a
_has_no_more_bits:
        ld de,0
        rl c
        rr e
        ld b,d
        ld c,d
_is_packed:
        exx
        pop hl
        exx
        jp push_five

overflow:
        report OVERFLOW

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
        cp 34                           ; any further, and nothing is left in either case
        jr c,_has_its_count
        ld b,34
_has_its_count:
        ld a,c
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

multiply:
        save_alternate_hl
        call pop_operands
        push hl
        call combine_signs
        ld hl,-EXPONENT_BIAS
        call add_byte_to_hl
        ld a,b
        call add_byte_to_hl
        ex (sp),hl
        push bc
        ld b,h                          ; the product's low half replaces the multiplier, in BC
        ld c,l
        ld hl,0
        exx
        ld b,h
        ld c,l
        ld hl,0
        exx
        ld a,32
_bit:
        and a
        bit 0,c
        jr z,_is_added
        add hl,de
        exx
        adc hl,de
        exx
_is_added:
        exx
        rr h
        rr l
        exx
        rr h
        rr l
        exx
        rr b
        rr c
        exx
        rr b
        rr c
        dec a
        jp nz,_bit
        exx
        ld a,b
        exx
        pop bc
        pop de
        jp pack

; After `pop_operands`: C = the sign of a product, and A = y's exponent.
combine_signs:
        ld a,c
        exx
        xor c
        exx
        ld c,a
        exx
        ld a,b
        exx
        ret

; Keeps BC and DE.
add_byte_to_hl:
        add a,l
        ld l,a
        ret nc
        inc h
        ret

; A quotient of 33 bits is rounded, but one of 32 is not; that is why 1/10 is a unit low.
divide:
        save_alternate_hl
        call pop_operands
        push hl
        call combine_signs
        and a
        jp z,overflow
        cpl
        ld hl,EXPONENT_BIAS - 255
        call add_byte_to_hl
        ld a,b
        call add_byte_to_hl
        ex (sp),hl
        push bc
        ex de,hl                        ; HL is the remainder, and BC collects the quotient
        exx
        ex de,hl
        exx
        ld a,33
        jr _try
_bit:
        add hl,hl
        exx
        adc hl,hl
        exx
        jr nc,_try
        and a
        sbc hl,de
        exx
        sbc hl,de
        exx
        scf
        jr _has_its_bit
_try:
        and a
        sbc hl,de
        exx
        sbc hl,de
        exx
        ccf
        jr c,_has_its_bit
        add hl,de
        exx
        adc hl,de
        exx
        and a
_has_its_bit:
        rl c
        rl b
        exx
        rl c
        rl b
        exx
        dec a
        jp nz,_bit
        exx
        ld h,b
        ld l,c
        exx
        ld h,b
        ld l,c
        pop bc
        pop de
        jp nc,pack
        inc de
        exx
        rr h
        rr l
        exx
        rr h
        rr l
        rra
        jp pack

; Multiplies y by two to the power of the signed number in HL.
scale_by_twos:
        save_alternate_hl
        call pop_unpacked
        ld a,b
        call add_byte_to_hl
        ex de,hl
        exx
        ex de,hl
        exx
        xor a
        jp pack

halve:
        ld hl,-1
        jr scale_by_twos

double:
        ld hl,1
        jr scale_by_twos

negate:
        call top
        ld a,(hl)
        and a
        ret z
        inc hl
        ld a,(hl)
        xor 80h
        ld (hl),a
        ret

; Zero flag clear if y was negative.
absolute:
        call top
        inc hl
        bit 7,(hl)
        res 7,(hl)
        ret
