; A ZX81 firmware, written from a behavioural specification. ../README.md maps the source.
;
; Routines and tables are lower_case, constants UPPER_CASE. A label that starts with an underscore
; is local to the label above it. A routine may change AF, BC, DE, HL, BC' and DE' unless its
; comment says that it keeps them. IX and AF' belong to the display, and IY is always SYSTEM.

        include "definitions/layout.asm"
        include "definitions/system_variables.asm"
        include "definitions/characters.asm"
        include "definitions/reports.asm"
        include "definitions/operations.asm"

        area 0000h
        di

        area DEVICES_AREA
        include "devices/devices.asm"

        area MAIN_AREA
        include "maths/maths.asm"

        area 3FC0h
        db "ZX81FW01"
        ds IMAGE_SIZE - $
