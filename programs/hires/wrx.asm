; WRX from a modified RAM pack.

                include "tape.inc"
BITMAP          equ 6000h
                include "bitmap.inc"
                end_of_tape
