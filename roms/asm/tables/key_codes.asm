; What each key gives. Tapes read these tables, so their places and order are fixed: one row of
; the matrix to a line, without SHIFT.

        pin PLAIN_KEYS_AT
plain_keys:
        db CH_Z, CH_X, CH_C, CH_V
        db CH_A, CH_S, CH_D, CH_F, CH_G
        db CH_Q, CH_W, CH_E, CH_R, CH_T
        db CH_0+1, CH_0+2, CH_0+3, CH_0+4, CH_0+5
        db CH_0, CH_0+9, CH_0+8, CH_0+7, CH_0+6
        db CH_P, CH_O, CH_I, CH_U, CH_Y
        db NEWLINE, CH_L, CH_K, CH_J, CH_H
        db CH_SPACE, CH_POINT, CH_M, CH_N, CH_B

        pin_here SHIFTED_KEYS_AT
shifted_keys:
        db CH_COLON, CH_SEMICOLON, CH_QUESTION, CH_DIVIDE
        db KW_STOP, KW_LPRINT, KW_SLOW, KW_FAST, KW_LLIST
        db QUOTE_IMAGE, KW_OR, KW_STEP, KW_AT_MOST, KW_UNEQUAL
        db KEY_EDIT, KW_AND, KW_THEN, KW_TO, KEY_LEFT
        db KEY_RUBOUT, KEY_GRAPHICS, KEY_RIGHT, KEY_UP, KEY_DOWN
        db CH_QUOTE, CH_CLOSE, CH_OPEN, CH_DOLLAR, KW_AT_LEAST
        db KEY_FUNCTION, CH_EQUALS, CH_PLUS, CH_MINUS, KW_POWER
        db CH_POUND, CH_COMMA, CH_GREATER, CH_LESS, CH_TIMES

        pin_here FUNCTION_KEYS_AT
function_keys:
        db KW_LN, KW_EXP, KW_AT, KEY_NOTHING
        db KW_ASN, KW_ACS, KW_ATN, KW_SGN, KW_ABS
        db KW_SIN, KW_COS, KW_TAN, KW_INT, KW_RND
        ds 2 * KEYS_IN_A_ROW, KEY_NOTHING
        db KW_TAB, KW_PEEK, KW_CODE, KW_CHR, KW_STR
        db KEY_NOTHING, KW_USR, KW_LEN, KW_VAL, KW_SQR
        db KEY_NOTHING, KEY_NOTHING, KW_PI, KW_NOT, KW_INKEY

; With SHIFT in graphics mode. The first and last rows just give inverses, and are left out.
        pin_here GRAPHICS_KEYS_AT
graphics_keys:
        db 08h, 0Ah, 09h, 8Ah, 89h
        db 81h, 82h, 07h, 84h, 06h
        db 01h, 02h, 87h, 04h, 05h
        db KEY_RUBOUT, KEY_NOTHING, 85h, 03h, 83h
        db CH_QUOTE+INVERSE, CH_CLOSE+INVERSE, CH_OPEN+INVERSE, CH_DOLLAR+INVERSE, 86h
        db KEY_NOTHING, CH_EQUALS+INVERSE, CH_PLUS+INVERSE, CH_MINUS+INVERSE, 88h
        end_pin
