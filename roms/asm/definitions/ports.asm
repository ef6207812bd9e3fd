; The ULA's and the printer's ports.

KEYBOARD_PORT   equ 0FEh        ; reading it also starts a vertical sync, unless the NMIs are on
SYNC_OFF_PORT   equ 0FFh        ; any write ends the sync
NMI_ON_PORT     equ 0FEh
NMI_OFF_PORT    equ 0FDh
PRINTER_PORT    equ 0FBh

SPACE_ROW       equ 7Fh         ; the high address byte that selects the row with BREAK
