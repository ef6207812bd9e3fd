; The restarts, whose addresses the processor and many tapes fix.

        pin 0000h
reset:
        di
        out (NMI_OFF_PORT),a
        jp power_on

        area RAISE
raise_from_restart:
        pop hl
        ld a,(hl)
        jp raise_report

; HL = CH_ADD and A = the character there, having moved past any spaces. Keeps BC and DE.
        area THIS_CHARACTER
this_character:
        ld hl,(CH_ADD)
        ld a,(hl)
        and a
        ret nz
        jr advance_reading

; The same for the character after.
        area NEXT_CHARACTER
next_character:
        ld hl,(CH_ADD)
        jr advance_reading

; Reading for tapes: these two step past a cursor, but not past spaces.
        area 004Ch
read_after_hl:
        inc hl
        pin_here 004Dh
read_at_hl:
        ld a,(hl)
        cp CURSOR
        jr z,read_after_hl
        ld (CH_ADD),hl
        ret

advance_reading:
        call read_after_hl
        and a
        jr z,advance_reading
        ret
        end_pin

; Abandons the statement with the report in A, and goes to the address stacked at ERR_SP.
raise_report:
        ld sp,(ERR_SP)
        ld (ERR_NR),a
        ld hl,(CH_ADD)
        ld (X_PTR),hl
        call empty_number_stack
        jp restore_display
