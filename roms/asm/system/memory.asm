; Opening and closing space. The areas from the program to the number stack lie end to end.

MOVING_POINTERS equ (STKEND - D_FILE) / 2 + 1
; Kept free below the machine stack, for the display and for calls that do not check.
SPARE_BYTES     equ 36
; A report must be shown even when that spare has been used up.
SPARE_FOR_REPORTS equ 18

; Report 4 unless BC more bytes fit. DE = STKEND + BC. Keeps A and BC.
        pin 0EC5h
need_room:
        ld hl,(STKEND)
        pin_here 0EC8h
        add hl,bc
        jr c,out_of_memory
        ex de,hl
        ld hl,SPARE_BYTES
        bit 7,(iy+ERR_NR-SYSTEM)
        jr nz,_has_its_spare
        ld l,SPARE_FOR_REPORTS
_has_its_spare:
        add hl,de
        jr c,out_of_memory
        sbc hl,sp
        ret c
out_of_memory:
        report OUT_OF_MEMORY
        end_pin

; Opens BC bytes before HL. The byte at HL is left on both sides of the gap, so this also opens
; them after HL. HL = the byte before the gap, DE = its last byte. Keeps A and BC.
open_space:
        push hl
        call need_room
        pop hl
open_space_unchecked:
        push bc
        ld de,(STKEND)
        push de
        call move_pointers
        ex de,hl                        ; DE = the place
        pop hl
        push hl
        and a
        sbc hl,de
        ld b,h
        ld c,l
        inc bc
        pop hl
        ld de,(STKEND)
        lddr
        pop bc
        ret

; Removes the bytes from DE up to HL. HL = the old DE.
        pin 0A5Dh
close_between:
        call measure_between
        pin_here 0A60h
; Removes BC bytes at HL. Keeps HL.
close_space:
        push hl
        push bc
        xor a
        sub c
        ld c,a
        sbc a,a
        sub b
        ld b,a
        call move_pointers
        pop bc
        ex de,hl
        ld hl,(STKEND)
        and a
        sbc hl,de
        push hl
        ld h,d
        ld l,e
        add hl,bc
        pop bc
        inc bc
        ldir
        pop hl
        ret
        end_pin

; BC = HL - DE, and HL = the old DE.
measure_between:
        and a
        sbc hl,de
        ld b,h
        ld c,l
        ex de,hl
        ret

; Adds BC to each pointer that lies above HL. Keeps A, BC and HL.
move_pointers:
        push af
        ex de,hl
        ld hl,D_FILE
_pointer:
        ld a,e
        sub (hl)
        inc hl
        ld a,d
        sbc a,(hl)
        jr nc,_stays
        dec hl
        ld a,(hl)
        add a,c
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,b
        ld (hl),a
_stays:
        inc hl
        ld a,l
        cp LOW (D_FILE + 2 * MOVING_POINTERS)
        jr nz,_pointer
        ex de,hl
        pop af
        ret

; Adds BC bytes to the work space. DE = the first, HL = the last. Keeps A and BC.
; Only the number stack lies above, so no string that is in use can move.
grow_work_space:
        call need_room
        push bc
        push de
        ld hl,(STKEND)
        push hl
        ld (STKEND),de
        ld de,(STKBOT)
        call measure_between
        inc bc
        pop hl
        pop de
        lddr
        inc de
        ld (STKBOT),de
        inc hl
        ex de,hl
        dec hl
        pop bc
        ret

empty_work_space:
        ld hl,(E_LINE)
        ld (STKBOT),hl
; Keeps A, F, BC and DE.
empty_number_stack:
        ld hl,MEMBOT
        ld (MEM),hl
        ld hl,(STKBOT)
        ld (STKEND),hl
        ret

; Copies BC bytes, which may be none, from HL to DE.
copy_bytes:
        ld a,b
        or c
        ret z
        ldir
        ret

; Writes B spaces, which may be none, from HL on.
fill_with_spaces:
        inc b
        jr _count
_space:
        ld (hl),CH_SPACE
        inc hl
_count:
        djnz _space
        ret
