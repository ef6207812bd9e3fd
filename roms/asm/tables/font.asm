; The font: eight bytes for each of the codes 0 to 63, top line first, bit 7 leftmost.

; The top and bottom halves of a block graphic, each as its first line and its second.
MACRO graphic, top_first, top_second, bottom_first, bottom_second
        db top_first, top_second, top_first, top_second
        db bottom_first, bottom_second, bottom_first, bottom_second
ENDM

; Six dots wide, with a blank line above and room for a tail below. Upright strokes are doubled,
; so that letters stay legible in inverse and on a poor television.
MACRO glyph, line1, line2, line3, line4, line5, line6, tail
        db 0, line1 * 2, line2 * 2, line3 * 2, line4 * 2, line5 * 2, line6 * 2, tail * 2
ENDM

        pin FONT_AT
        graphic 000h, 000h, 000h, 000h
        graphic 0F0h, 0F0h, 000h, 000h
        graphic 00Fh, 00Fh, 000h, 000h
        graphic 0FFh, 0FFh, 000h, 000h
        graphic 000h, 000h, 0F0h, 0F0h
        graphic 0F0h, 0F0h, 0F0h, 0F0h
        graphic 00Fh, 00Fh, 0F0h, 0F0h
        graphic 0FFh, 0FFh, 0F0h, 0F0h
        graphic 0AAh, 055h, 0AAh, 055h
        graphic 000h, 000h, 0AAh, 055h
        graphic 0AAh, 055h, 000h, 000h

        glyph 011011b, 011011b, 010010b, 000000b, 000000b, 000000b, 0         ; "
        glyph 001110b, 011001b, 111100b, 011000b, 011000b, 111111b, 0         ; pound
        glyph 001100b, 011111b, 110100b, 011110b, 001011b, 111110b, 0         ; $
        glyph 000000b, 001100b, 001100b, 000000b, 001100b, 001100b, 0         ; :
        glyph 011110b, 100011b, 000110b, 001100b, 000000b, 001100b, 0         ; ?
        glyph 000110b, 001100b, 011000b, 011000b, 001100b, 000110b, 0         ; (
        glyph 011000b, 001100b, 000110b, 000110b, 001100b, 011000b, 0         ; )
        glyph 011000b, 001100b, 000110b, 001100b, 011000b, 000000b, 0         ; >
        glyph 000110b, 001100b, 011000b, 001100b, 000110b, 000000b, 0         ; <
        glyph 000000b, 111111b, 000000b, 111111b, 000000b, 000000b, 0         ; =
        glyph 001100b, 001100b, 111111b, 001100b, 001100b, 000000b, 0         ; +
        glyph 000000b, 000000b, 111111b, 000000b, 000000b, 000000b, 0         ; -
        glyph 110011b, 011110b, 111111b, 011110b, 110011b, 000000b, 0         ; *
        glyph 000011b, 000110b, 001100b, 011000b, 110000b, 100000b, 0         ; /
        glyph 000000b, 001100b, 001100b, 000000b, 001100b, 001100b, 011000b   ; ;
        glyph 000000b, 000000b, 000000b, 000000b, 001100b, 001100b, 011000b   ; ,
        glyph 000000b, 000000b, 000000b, 000000b, 001100b, 001100b, 0         ; .
        glyph 011110b, 110001b, 110011b, 110101b, 111001b, 011110b, 0         ; 0
        glyph 001100b, 011100b, 001100b, 001100b, 001100b, 011110b, 0         ; 1
        glyph 011110b, 100011b, 000110b, 001100b, 011000b, 111111b, 0         ; 2
        glyph 111110b, 000011b, 011110b, 000011b, 000011b, 111110b, 0         ; 3
        glyph 001110b, 010110b, 100110b, 111111b, 000110b, 000110b, 0         ; 4
        glyph 111111b, 110000b, 111110b, 000011b, 100011b, 011110b, 0         ; 5
        glyph 001110b, 011000b, 111110b, 110001b, 110001b, 011110b, 0         ; 6
        glyph 111111b, 000011b, 000110b, 001100b, 001100b, 001100b, 0         ; 7
        glyph 011110b, 110001b, 011110b, 110001b, 110001b, 011110b, 0         ; 8
        glyph 011110b, 100011b, 100011b, 011111b, 000110b, 011100b, 0         ; 9
        glyph 001100b, 011010b, 110001b, 111111b, 110001b, 110001b, 0         ; A
        glyph 111110b, 110001b, 111110b, 110001b, 110001b, 111110b, 0         ; B
        glyph 011111b, 110000b, 110000b, 110000b, 110000b, 011111b, 0         ; C
        glyph 111110b, 110001b, 110001b, 110001b, 110001b, 111110b, 0         ; D
        glyph 111111b, 110000b, 111110b, 110000b, 110000b, 111111b, 0         ; E
        glyph 111111b, 110000b, 110000b, 111110b, 110000b, 110000b, 0         ; F
        glyph 011111b, 110000b, 110000b, 110011b, 110001b, 011111b, 0         ; G
        glyph 110001b, 110001b, 111111b, 110001b, 110001b, 110001b, 0         ; H
        glyph 011110b, 001100b, 001100b, 001100b, 001100b, 011110b, 0         ; I
        glyph 001111b, 000011b, 000011b, 000011b, 100011b, 011110b, 0         ; J
        glyph 110001b, 110010b, 111100b, 110110b, 110011b, 110001b, 0         ; K
        glyph 110000b, 110000b, 110000b, 110000b, 110000b, 111111b, 0         ; L
        glyph 110001b, 111011b, 110101b, 110101b, 110001b, 110001b, 0         ; M
        glyph 110001b, 111001b, 111101b, 110111b, 110011b, 110001b, 0         ; N
        glyph 011110b, 110001b, 110001b, 110001b, 110001b, 011110b, 0         ; O
        glyph 111110b, 110001b, 110001b, 111110b, 110000b, 110000b, 0         ; P
        glyph 011110b, 110001b, 110001b, 110001b, 110110b, 011101b, 0         ; Q
        glyph 111110b, 110001b, 110001b, 111110b, 110110b, 110011b, 0         ; R
        glyph 011111b, 110000b, 011110b, 000011b, 000011b, 111110b, 0         ; S
        glyph 111111b, 001100b, 001100b, 001100b, 001100b, 001100b, 0         ; T
        glyph 110001b, 110001b, 110001b, 110001b, 110001b, 011110b, 0         ; U
        glyph 110001b, 110001b, 110001b, 011010b, 011010b, 001100b, 0         ; V
        glyph 110001b, 110001b, 110101b, 110101b, 111011b, 110001b, 0         ; W
        glyph 110001b, 011010b, 001100b, 001100b, 010110b, 100011b, 0         ; X
        glyph 110011b, 110011b, 011110b, 001100b, 001100b, 001100b, 0         ; Y
        glyph 111111b, 000110b, 001100b, 011000b, 110000b, 111111b, 0         ; Z
        end_pin
