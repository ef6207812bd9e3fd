; Reading the keyboard.

KEYS_IN_A_ROW   equ 5
KEY_COUNT       equ 39          ; without SHIFT
MARGIN_AT_60_HZ equ 31

; Scans every row into HL, and sets MARGIN. Each bit of L is 0 for a row with a key down; bit 0 of
; H is 0 for SHIFT, and bits 1 to 5 for the columns. A = MARGIN, BC = FEFEh. Keeps E.
; It takes 755 T-states, which high-resolution programs use as their sync.
        pin 02BBh
scan_keyboard:
        ld bc,0FE00h + KEYBOARD_PORT    ; 10
        ld hl,0FFFFh                    ; 10
        in d,(c)                        ; 12
        ld a,d                          ; 4
        or 1                            ; 7   SHIFT does not count as a key in its row
_row:
        or 0E0h                         ; 7
        add a,1                         ; 7   carries if no key is down
        rr l                            ; 8
        dec a                           ; 4
        and h                           ; 4
        ld h,a                          ; 4
        rlc b                           ; 8
        in a,(c)                        ; 12
        jr c,_row                       ; 12, or 7
        rr d                            ; 8
        rl h                            ; 8
        jp set_margin                   ; 10
        end_pin

; Bit 6 of the port, in A, is set for 50 Hz, whose margins have 24 more lines.
set_margin:
        and 40h                         ; 7
        rrca                            ; 4
        rrca                            ; 4
        ld d,a                          ; 4
        rrca                            ; 4
        add a,d                         ; 4
        add a,MARGIN_AT_60_HZ           ; 7
        ld (MARGIN),a                   ; 13
        ld b,6                          ; 7
_fill_the_time:
        djnz _fill_the_time             ; 73
        ds 4                            ; 16  NOPs
        ld bc,0FE00h + KEYBOARD_PORT    ; 10
        ret                             ; 10

; Decodes the scan in BC. For one key: carry set, A = DE = its number from 1, with KEY_COUNT more
; if shifted, and HL points at its code. Otherwise carry clear.
decode_key:
        ld a,c
        call place_of_only_zero
        ret nc
        ld a,e
        add a,a
        add a,a
        add a,e
        sra b
        jr c,_not_shifted
        add a,KEY_COUNT
_not_shifted:
        ld d,a
        ld a,b
        call place_of_only_zero
        ret nc
        ld a,e
        add a,d
        ld e,a
        ld d,0
        ld hl,plain_keys - 1
        add hl,de
        scf
        ret

; Carry set if exactly one bit of A is 0, and E = which. Keeps BC and D.
place_of_only_zero:
        cpl
        and a
        ret z
        ld e,-1
_bit:
        inc e
        srl a
        jr nc,_bit
        ret z
        and a
        ret

; Carry clear if BREAK is down. Keeps BC, DE and HL.
        pin 0F46h
test_break:
        ld a,SPACE_ROW
        in a,(KEYBOARD_PORT)
        rrca
        pin_here 0F4Bh
; Makes sure that a key now held is not accepted. Keeps F, BC, DE and HL.
forget_key:
        ld a,0FFh
        ld (DEBOUNCE),a
        res KEY_READY,(iy+CDFLAG-SYSTEM)
        ret
        end_pin

; Waits, with the picture on, for one key to be pressed. Returns as `decode_key` does.
wait_for_key:
        bit DISPLAY_RUNNING,(iy+CDFLAG-SYSTEM)
        jr nz,_is_one_ready
        call make_frames
        jr _is_one_ready
_not_yet:
        bit DISPLAY_RUNNING,(iy+CDFLAG-SYSTEM)
        jr z,wait_for_key
        halt
_is_one_ready:
        bit KEY_READY,(iy+CDFLAG-SYSTEM)
        jr z,_not_yet
        ld bc,(LAST_K)
        call forget_key
        call decode_key
        jr nc,_not_yet
key_is_taken:
        ret
