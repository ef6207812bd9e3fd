; What an emulator needs to know about this image: where it waits, loads and reports. The firmware
; never calls its host; the host watches for these addresses. Snapshots embed the image, so this
; layout cannot change without a new signature.

MACRO list_entry_point, address, routine
        dw address
ENDM

; A ZXpand answers a read of this byte with its own version, which has this bit clear.
NO_ZXPAND       equ 7
        pin ZXPAND_VERSION_AT
zxpand_version:
        db 0FFh
        end_pin

; Some tapes take 21h here for Sinclair's first edition, whose addresses are not ours.
        pin EDITION_MARK_AT
        db 0
        end_pin

; The upper half holds no data, so RAM may lie under it. Earlier images have 0 in this word.
WORKS_OVER_RAM  equ 1

offered_entry_points:
        for_each_entry_point list_entry_point
        dw 0FFFFh

        area DESCRIPTOR_AT
        db "ZX81FW01"
        dw wait_for_key
        dw key_is_taken
        dw show_report
        dw line_begins
        dw rand_reads_frames
        dw rand_stores_seed
        dw load_begins
        dw restore_display              ; where LOAD goes on
        dw save_begins
        dw restore_display              ; where SAVE goes on
        dw usr_enters
        dw read_inkey
        dw pause
        dw offered_entry_points
        dw WORKS_OVER_RAM
        ds IMAGE_SIZE - $
