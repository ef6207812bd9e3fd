; Multiplying and dividing.

; BASIC's operators, which are quick where the result is plainly zero. The routines under them take
; the same time for any numbers, and so the functions do too.
multiply_operator:
        call exponent_of_top
        and a
        jp z,drop_under
        call test_x_for_zero
        jp z,drop
        pace PACE_PRODUCT
; Long multiplication, a byte of y at a time from the lowest. Of the product's lower half only the
; last byte to fall out is kept, in C, since rounding needs no more.
multiply:
        save_alternate_hl
        call pop_operands
        push hl
        call combine_signs
        ld hl,-EXPONENT_BIAS
        call add_byte_to_hl
        ld a,b
        call add_byte_to_hl
        ex (sp),hl                      ; the exponent is stacked
        ld a,c                          ; the sign
        ld c,l                          ; the bytes of y go to C, B, C' and B'
        ld b,h
        ld hl,0
        exx
        ld c,l
        ld b,h
        ld hl,0
        exx
        push af
        ld a,b
        call add_partial_product
        ld c,a
        call add_partial_product
        exx
        ld a,c
        exx
        ld c,a
        call add_partial_product
        exx
        ld a,b
        exx
        ld c,a
        call add_partial_product
        ld b,c
        pop af
        ld c,a
        ld a,b
        pop de
        jp pack

; Adds C times DE to HL, and shifts the lowest byte of that out into C. Keeps A and BC'.
add_partial_product:
        ld b,8
        rr c
_bit:
        exx
        jr nc,_is_added
        exx
        add hl,de
        exx
        adc hl,de
_is_added:
        rr h
        rr l
        exx
        rr h
        rr l
        rr c
        djnz _bit
        ret

; Zero flag set if x is zero.
test_x_for_zero:
        ld hl,(STKEND)
        ld de,-2 * NUMBER_SIZE
        add hl,de
        ld a,(hl)
        and a
        ret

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

divide_operator:
        call test_x_for_zero
        jr nz,divide
        call pop_sign
        ret nz
        jp overflow

; A quotient of 33 bits is rounded, but one of 32 is not; that is why 1/10 is a unit low.
; A remainder that goes below zero is not restored: the next step adds the divisor instead.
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
        push bc                         ; the sign, above the exponent
        ex de,hl                        ; A and HL are the remainder, and BC collects the quotient
        ld bc,1                         ; a marker, which falls out after 32 bits
        xor a
        sbc hl,de
        exx
        ex de,hl
        ld bc,0
        sbc hl,de
        exx
        sbc a,a
        push af                         ; carry clear if the quotient has a 33rd bit
_bit:
        add hl,hl
        exx
        adc hl,hl
        exx
        rla
        jr c,_is_overdrawn
        sbc hl,de
        exx
        sbc hl,de
        sbc a,0
        jr _has_its_bit
_is_overdrawn:
        add hl,de
        exx
        adc hl,de
        adc a,0
_has_its_bit:
        exx
        cp 80h
        rl c
        rl b
        exx
        rl c
        rl b
        exx
        jr nc,_bit
        exx
        ld h,b
        ld l,c
        exx
        ld h,b
        ld l,c
        pop af
        pop bc
        pop de
        ld a,0
        jp c,pack
        scf
        inc de
        exx
        rr h
        rr l
        exx
        rr h
        rr l
        rra
        jp pack
