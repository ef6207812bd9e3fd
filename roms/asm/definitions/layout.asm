; Placing code round the addresses that tapes depend on.
;
; Code flows freely, except between `pin` and `end_pin`. The assembly fails if any code runs
; over an address listed here, so that no file needs to know its neighbours in the image.

; Applies the macro `action` to every address that a tape may jump to.
MACRO for_each_entry_point, action
        IRP address, 0000h, 0008h, 0010h, 0018h, 0020h, 0028h, 0030h, 0038h, 004Ch, 004Dh, 0066h
        action address
        ENDM
        IRP address, 0207h, 0220h, 0229h, 0241h, 0281h, 028Fh, 0292h, 029Bh, 029Eh, 02A1h, 02A4h
        action address
        ENDM
        IRP address, 02A6h, 02B5h, 02BBh, 02E7h, 031Eh, 0676h, 06B5h, 07BDh, 07E1h, 07EBh, 0869h
        action address
        ENDM
        IRP address, 08E2h, 08F5h, 0975h, 099Eh, 09D8h, 09F2h, 0A2Ah, 0A2Ch, 0A5Dh, 0A60h, 0B6Bh
        action address
        ENDM
        IRP address, 0BB2h, 0BF5h, 0C0Eh, 0D92h, 0EA7h, 0EC5h, 0EC8h, 0F23h, 0F2Bh, 0F32h, 0F35h
        action address
        ENDM
        IRP address, 0F46h, 0F4Bh, 0F55h, 111Ch, 1305h, 13F8h, 14BCh, 151Dh, 1520h, 158Ah, 15CDh
        action address
        ENDM
        IRP address, 15DBh, 19F6h, 1BD5h, 1C37h
        action address
        ENDM
ENDM

; Applies `action` to the start of every table that is read by its address, and of every area of
; freely flowing code.
MACRO for_each_table_and_area, action
        IRP address, 007Eh, 00A5h, 00CCh, 00F3h, 0111h, 1DFFh, 1E00h, 3FC0h
        action address
        ENDM
        IRP address, DEVICES_AREA, TABLES_AREA, FUNCTIONS_AREA, MAIN_AREA
        action address
        ENDM
ENDM

DEVICES_AREA    equ 0380h
TABLES_AREA     equ 111Fh
FUNCTIONS_AREA  equ 15E0h
MAIN_AREA       equ 2000h
IMAGE_SIZE      equ 4000h

block_start     defl 0

MACRO fail_if_overrun, fixed
        IF block_start < fixed && $ > fixed
        .ERROR The code before this line runs over a fixed address
        ENDIF
ENDM

MACRO check_block
        for_each_entry_point fail_if_overrun
        for_each_table_and_area fail_if_overrun
ENDM

; Lets code flow on from `start`.
MACRO area, start
        check_block
        org start
block_start defl start
ENDM

; Places what follows at `fixed`, up to `end_pin`.
MACRO pin, fixed
flow_start defl block_start
flow_next defl $
        area fixed
ENDM

; Within a pinned block: the code has arrived exactly at `fixed`, and runs on into it.
MACRO pin_here, fixed
        IF $ != fixed
        .ERROR The code before this line does not end at the fixed address
        ENDIF
        area fixed
ENDM

MACRO end_pin
        area flow_next
block_start defl flow_start
ENDM

; RAM may be fitted under the upper half of the image, and then every read of data there gets the
; RAM. So the upper half holds only code, and each table goes between these two.
tables_next defl TABLES_AREA

MACRO table
        pin tables_next
ENDM

MACRO end_table
tables_next defl $
        end_pin
ENDM

; Makes `fixed` a way into the freely placed routine `target`.
MACRO entry_point, fixed, target
        pin fixed
        jp target
        end_pin
ENDM
