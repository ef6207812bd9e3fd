; The spellings of the keywords, each ended by an inverse. Tapes read this table, so its place and
; order are fixed: one for the codes that have no spelling, then C0h to FFh, then 40h to 42h.

        pin SPELLINGS_AT
keyword_spellings:
        db CH_QUESTION+INVERSE
        db CH_QUOTE, CH_QUOTE+INVERSE
        db CH_A, CH_T+INVERSE
        db CH_T, CH_A, CH_B+INVERSE
        db CH_QUESTION+INVERSE
        db CH_C, CH_O, CH_D, CH_E+INVERSE
        db CH_V, CH_A, CH_L+INVERSE
        db CH_L, CH_E, CH_N+INVERSE
        db CH_S, CH_I, CH_N+INVERSE
        db CH_C, CH_O, CH_S+INVERSE
        db CH_T, CH_A, CH_N+INVERSE
        db CH_A, CH_S, CH_N+INVERSE
        db CH_A, CH_C, CH_S+INVERSE
        db CH_A, CH_T, CH_N+INVERSE
        db CH_L, CH_N+INVERSE
        db CH_E, CH_X, CH_P+INVERSE
        db CH_I, CH_N, CH_T+INVERSE
        db CH_S, CH_Q, CH_R+INVERSE
        db CH_S, CH_G, CH_N+INVERSE
        db CH_A, CH_B, CH_S+INVERSE
        db CH_P, CH_E, CH_E, CH_K+INVERSE
        db CH_U, CH_S, CH_R+INVERSE
        db CH_S, CH_T, CH_R, CH_DOLLAR+INVERSE
        db CH_C, CH_H, CH_R, CH_DOLLAR+INVERSE
        db CH_N, CH_O, CH_T+INVERSE
        db CH_TIMES, CH_TIMES+INVERSE
        db CH_O, CH_R+INVERSE
        db CH_A, CH_N, CH_D+INVERSE
        db CH_LESS, CH_EQUALS+INVERSE
        db CH_GREATER, CH_EQUALS+INVERSE
        db CH_LESS, CH_GREATER+INVERSE
        db CH_T, CH_H, CH_E, CH_N+INVERSE
        db CH_T, CH_O+INVERSE
        db CH_S, CH_T, CH_E, CH_P+INVERSE
        db CH_L, CH_P, CH_R, CH_I, CH_N, CH_T+INVERSE
        db CH_L, CH_L, CH_I, CH_S, CH_T+INVERSE
        db CH_S, CH_T, CH_O, CH_P+INVERSE
        db CH_S, CH_L, CH_O, CH_W+INVERSE
        db CH_F, CH_A, CH_S, CH_T+INVERSE
        db CH_N, CH_E, CH_W+INVERSE
        db CH_S, CH_C, CH_R, CH_O, CH_L, CH_L+INVERSE
        db CH_C, CH_O, CH_N, CH_T+INVERSE
        db CH_D, CH_I, CH_M+INVERSE
        db CH_R, CH_E, CH_M+INVERSE
        db CH_F, CH_O, CH_R+INVERSE
        db CH_G, CH_O, CH_T, CH_O+INVERSE
        db CH_G, CH_O, CH_S, CH_U, CH_B+INVERSE
        db CH_I, CH_N, CH_P, CH_U, CH_T+INVERSE
        db CH_L, CH_O, CH_A, CH_D+INVERSE
        db CH_L, CH_I, CH_S, CH_T+INVERSE
        db CH_L, CH_E, CH_T+INVERSE
        db CH_P, CH_A, CH_U, CH_S, CH_E+INVERSE
        db CH_N, CH_E, CH_X, CH_T+INVERSE
        db CH_P, CH_O, CH_K, CH_E+INVERSE
        db CH_P, CH_R, CH_I, CH_N, CH_T+INVERSE
        db CH_P, CH_L, CH_O, CH_T+INVERSE
        db CH_R, CH_U, CH_N+INVERSE
        db CH_S, CH_A, CH_V, CH_E+INVERSE
        db CH_R, CH_A, CH_N, CH_D+INVERSE
        db CH_I, CH_F+INVERSE
        db CH_C, CH_L, CH_S+INVERSE
        db CH_U, CH_N, CH_P, CH_L, CH_O, CH_T+INVERSE
        db CH_C, CH_L, CH_E, CH_A, CH_R+INVERSE
        db CH_R, CH_E, CH_T, CH_U, CH_R, CH_N+INVERSE
        db CH_C, CH_O, CH_P, CH_Y+INVERSE
        db CH_R, CH_N, CH_D+INVERSE
        db CH_I, CH_N, CH_K, CH_E, CH_Y, CH_DOLLAR+INVERSE
        db CH_P, CH_I+INVERSE
        end_pin
