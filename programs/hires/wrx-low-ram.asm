; WRX from RAM at 8-16K, which leaves BASIC its whole 16K. Run it with --low-ram.

                include "tape.inc"
BITMAP          equ 2000h
                include "bitmap.inc"
                end_of_tape
