; The ZX Printer. With none attached, everything here works but prints nothing.

STYLUS          equ 80h
MOTOR_STOP      equ 04h
MOTOR_SLOW      equ 02h
NO_PRINTER      equ 6           ; bits that are read from the port
AT_PAPER_EDGE   equ 7
BUFFER_IS_EMPTY equ 7           ; of PR_CC
COPIED_ROWS     equ 22

; Adds the character in A to the buffer, which is printed when it is full or at a NEWLINE.
buffer_character:
        cp NEWLINE
        jr z,print_buffer
        push af
        call printer_column
        cp SCREEN_COLUMNS
        call z,print_buffer
        call printer_column
        inc a
        call set_printer_column
        dec a
        ld l,a
        ld h,HIGH PRBUFF
        pop af
        ld (hl),a
        ret

; A = the column of the next character in the buffer. Keeps BC, DE and HL.
printer_column:
        ld a,(PR_CC)
        res BUFFER_IS_EMPTY,a
        sub LOW PRBUFF
        ret

set_printer_column:
        add a,LOW PRBUFF
        ld (PR_CC),a
        ret

print_unfinished_buffer:
        bit BUFFER_IS_EMPTY,(iy+PR_CC-SYSTEM)
        ret nz
print_buffer:
        ld hl,PRBUFF
        ld d,1
        jr print_rows

copy_screen:
        ld hl,(D_FILE)
        inc hl
        ld d,COPIED_ROWS
; Prints D rows of characters from HL, each ended by a NEWLINE, and empties the buffer.
print_rows:
        call suspend_display
        in a,(PRINTER_PORT)
        bit NO_PRINTER,a
        call z,send_rows
        call stop_printer
        jp restore_display

stop_printer:
        ld a,MOTOR_STOP
        out (PRINTER_PORT),a
; Keeps C and DE.
empty_printer_buffer:
        ld hl,PRBUFF
        ld b,SCREEN_COLUMNS
        call fill_with_spaces
        ld (hl),NEWLINE
        ld (iy+PR_CC-SYSTEM),1 << BUFFER_IS_EMPTY | (LOW PRBUFF)
        ret

send_rows:
        ld e,0                          ; the line within the row
_line:
        call test_break
        jr c,_goes_on
        call stop_printer
        report BROKEN_INTO
_goes_on:
        push hl
        call send_line
        inc e
        bit 3,e
        jr nz,_row_is_done
        pop hl
        jr _line
_row_is_done:
        pop af
        inc hl
        dec d
        jr nz,send_rows
        ret

; Prints line E of the row at HL. HL = the row's NEWLINE. Keeps DE.
send_line:
        push de
        ld a,e                          ; the last two lines are slow, so that the motor can stop
        sub ROW_LINES - 2
        sbc a,a
        dec d
        or d
        ld d,0
        jr nz,_has_its_speed
        ld d,MOTOR_SLOW
_has_its_speed:
        ld a,d
        out (PRINTER_PORT),a
_await_paper:
        in a,(PRINTER_PORT)
        bit AT_PAPER_EDGE,a
        jr z,_await_paper
        ld b,SCREEN_COLUMNS
_character:
        push bc
        call next_pattern
        ld b,8
_dot:
        call send_dot
        djnz _dot
        pop bc
        djnz _character
        call send_dot                   ; C is empty by now, so this lifts the stylus
        pop de
        ret

; C = line E of the character at HL, or blank at the end of the row. Moves HL on.
next_pattern:
        ld a,(hl)
        ld c,0
        cp NEWLINE
        ret z
        inc hl
        push hl
        ld c,a
        add a,a
        add a,a
        ld l,a
        ld h,FONT_PAGE / 2
        add hl,hl
        ld a,l
        or e
        ld l,a
        rl c
        sbc a,a
        xor (hl)
        ld c,a
        pop hl
        ret

; Sends the top bit of C at the speed in D, when the encoder says that a dot is due.
send_dot:
        in a,(PRINTER_PORT)
        rrca
        jr nc,send_dot
        ld a,c
        and STYLUS
        or d
        out (PRINTER_PORT),a
        sla c
        ret
