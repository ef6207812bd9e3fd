; Games read the ROM as a source of random bytes, and can hang on a run of zeros. So the space below
; the font starts as noise, and the code is assembled over it.

noise           defl 1
        org 0
        REPT FONT_PAGE * 256
noise   defl noise * 25173 + 13849
        db HIGH noise
        ENDM
        org 0
