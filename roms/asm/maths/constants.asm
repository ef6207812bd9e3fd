; Constants and polynomials. ../../derive_constants.py writes this file.

; The calculator's five, in the order of their operation codes, and the rest.
zero:
        db 000h, 000h, 000h, 000h, 000h    ; 0
one:
        db 081h, 000h, 000h, 000h, 000h    ; 1
half:
        db 080h, 000h, 000h, 000h, 000h    ; 0.5
half_pi:
        db 081h, 049h, 00Fh, 0DAh, 0A2h    ; 1.5707963268
ten:
        db 084h, 020h, 000h, 000h, 000h    ; 10
ten_million:
        db 098h, 018h, 096h, 080h, 000h    ; 10000000
pi:
        db 082h, 049h, 00Fh, 0DAh, 0A2h    ; 3.1415926536
two_over_pi:
        db 080h, 022h, 0F9h, 083h, 06Eh    ; 0.63661977237
ln_two:
        db 080h, 031h, 072h, 017h, 0F8h    ; 0.69314718056
one_over_ln_two:
        db 081h, 038h, 0AAh, 03Bh, 029h    ; 1.4426950409
steps_in_a_radian:
        db 082h, 074h, 076h, 045h, 025h    ; 3.8197186342
point_five:
        db 07Fh, 07Fh, 0FFh, 0FFh, 0FFh    ; 0.49999999988

; Each multiple of PI / 12 up to PI, and the sines of those up to PI / 2.
angles_of_steps:
        db 000h, 000h, 000h, 000h, 000h    ; 0
        db 07Fh, 006h, 00Ah, 091h, 0C1h    ; 0.2617993878
        db 080h, 006h, 00Ah, 091h, 0C1h    ; 0.5235987756
        db 080h, 049h, 00Fh, 0DAh, 0A2h    ; 0.7853981634
        db 081h, 006h, 00Ah, 091h, 0C2h    ; 1.0471975514
        db 081h, 027h, 08Dh, 036h, 032h    ; 1.308996939
        db 081h, 049h, 00Fh, 0DAh, 0A2h    ; 1.5707963268
        db 081h, 06Ah, 092h, 07Fh, 012h    ; 1.8325957146
        db 082h, 006h, 00Ah, 091h, 0C1h    ; 2.0943951024
        db 082h, 016h, 0CBh, 0E3h, 0FAh    ; 2.3561944902
        db 082h, 027h, 08Dh, 036h, 032h    ; 2.617993878
        db 082h, 038h, 04Eh, 088h, 06Ah    ; 2.8797932658
        db 082h, 049h, 00Fh, 0DAh, 0A2h    ; 3.1415926536
sines_of_steps:
        db 000h, 000h, 000h, 000h, 000h    ; 0
        db 07Fh, 004h, 083h, 0EEh, 00Dh    ; 0.2588190451
        db 080h, 000h, 000h, 000h, 000h    ; 0.5
        db 080h, 035h, 004h, 0F3h, 034h    ; 0.70710678119
        db 080h, 05Dh, 0B3h, 0D7h, 043h    ; 0.86602540378
        db 080h, 077h, 046h, 0EAh, 03Ah    ; 0.96592582629
        db 081h, 000h, 000h, 000h, 000h    ; 1

; PI / 2, for `subtract_multiple`.
parts_of_half_pi:
        db 4
        db 080h, 049h, 000h, 000h, 000h    ; 0.78515625
        db 080h, 049h, 000h, 000h, 000h    ; 0.78515625
        db 075h, 07Dh, 0B0h, 000h, 000h    ; 0.00048387050629
        db 068h, 0BBh, 0BDh, 02Eh, 07Ch    ; -4.3711390002e-08

; ln 2, for the same.
parts_of_ln_two:
        db 4
        db 07Fh, 031h, 000h, 000h, 000h    ; 0.345703125
        db 07Fh, 031h, 000h, 000h, 000h    ; 0.345703125
        db 077h, 064h, 030h, 000h, 000h    ; 0.0017409324646
        db 064h, 082h, 0E3h, 008h, 065h    ; -1.9046543e-09

; e^r, for r within ln 2 / 2 of zero.
exponential_polynomial:
        db 8
        db 074h, 050h, 0ABh, 0CEh, 018h    ; 0.00019900428149
        db 077h, 036h, 0BEh, 015h, 0CEh    ; 0.0013942147842
        db 07Ah, 008h, 088h, 061h, 09Ch    ; 0.0083332970837
        db 07Ch, 02Ah, 0AAh, 053h, 00Eh    ; 0.041666340289
        db 07Eh, 02Ah, 0AAh, 0AAh, 0B4h    ; 0.16666666722
        db 080h, 000h, 000h, 000h, 015h    ; 0.500000005
        db 081h, 000h, 000h, 000h, 000h    ; 1
        db 081h, 000h, 000h, 000h, 000h    ; 1

; 2 artanh(s) / s, in s^2 up to 0.03.
logarithm_polynomial:
        db 5
        db 07Eh, 06Fh, 020h, 0F3h, 02Ch    ; 0.23352413138
        db 07Fh, 012h, 02Dh, 010h, 08Dh    ; 0.28550006605
        db 07Fh, 04Ch, 0CCh, 0F8h, 01Dh    ; 0.40000129085
        db 080h, 02Ah, 0AAh, 0AAh, 0A5h    ; 0.66666666546
        db 082h, 000h, 000h, 000h, 000h    ; 2

; sin(r) / r, in r^2 up to (PI / 4)^2.
sine_polynomial:
        db 5
        db 06Eh, 036h, 0DCh, 055h, 090h    ; 2.7248364771e-06
        db 074h, 0D0h, 009h, 0CBh, 07Fh    ; -0.00019840074666
        db 07Ah, 008h, 088h, 086h, 0F1h    ; 0.0083333318523
        db 07Eh, 0AAh, 0AAh, 0AAh, 0AAh    ; -0.16666666664
        db 081h, 000h, 000h, 000h, 000h    ; 1

; cos(r), in the same.
cosine_polynomial:
        db 6
        db 06Bh, 092h, 038h, 034h, 0CAh    ; -2.7235514574e-07
        db 071h, 050h, 009h, 042h, 0C0h    ; 2.4799844592e-05
        db 077h, 0B6h, 00Bh, 05Dh, 066h    ; -0.0013888885033
        db 07Ch, 02Ah, 0AAh, 0AAh, 0A9h    ; 0.041666666637
        db 080h, 080h, 000h, 000h, 000h    ; -0.5
        db 081h, 000h, 000h, 000h, 000h    ; 1

; atn(x) / x, in x^2 up to 1.
arctangent_polynomial:
        db 13
        db 076h, 01Bh, 076h, 07Dh, 0F2h    ; 0.00059304374419
        db 079h, 08Ah, 055h, 0D5h, 054h    ; -0.0042216579096
        db 07Ah, 066h, 092h, 01Eh, 01Fh    ; 0.014072923102
        db 07Bh, 0F5h, 00Ch, 057h, 079h    ; -0.029913111542
        db 07Ch, 041h, 0B8h, 030h, 0B9h    ; 0.047294798208
        db 07Ch, 0FFh, 0D9h, 05Ch, 09Ah    ; -0.062463151668
        db 07Dh, 01Bh, 05Fh, 0E9h, 00Dh    ; 0.075866528219
        db 07Dh, 0B9h, 0D3h, 08Ch, 0D7h    ; -0.090735531158
        db 07Dh, 063h, 085h, 035h, 0F3h    ; 0.11109392308
        db 07Eh, 092h, 048h, 0E8h, 094h    ; -0.14285624891
        db 07Eh, 04Ch, 0CCh, 0CBh, 090h    ; 0.19999998154
        db 07Fh, 0AAh, 0AAh, 0AAh, 0AAh    ; -0.33333333327
        db 081h, 000h, 000h, 000h, 000h    ; 1
