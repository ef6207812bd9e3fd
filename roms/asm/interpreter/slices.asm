; Slicing the string on top of the number stack.

; Applies every slice that follows.
slices:
        res IS_NUMBER,(iy+FLAGS-SYSTEM)
        rst THIS_CHARACTER
        cp CH_OPEN
        ret nz
        call slice
        jr slices

; Checks the brackets after a string variable. The first may begin with an array's subscripts.
check_string_brackets:
        rst THIS_CHARACTER
        cp CH_OPEN
        ret nz
_subscript:
        rst NEXT_CHARACTER
        cp CH_CLOSE
        jr z,_is_the_slice
        cp KW_TO
        call nz,evaluate_number
        cp CH_COMMA
        jr z,_subscript
_is_the_slice:
        cp KW_TO
        jr nz,_is_closed
        rst NEXT_CHARACTER
        cp CH_CLOSE
        call nz,evaluate_number
_is_closed:
        call close_bracket
        jr slices

; Applies one slice. CH_ADD is at the bracket or comma before it.
slice:
        rst NEXT_CHARACTER
        cp CH_CLOSE
        jr z,_is_all_of_it
        ld bc,1
        cp KW_TO
        call nz,evaluate_whole
        push bc                         ; the first place; BC stays as the last unless TO follows
        rst THIS_CHARACTER
        cp KW_TO
        jr nz,_has_both_ends
        test_running
        call nz,length_of_top
        rst NEXT_CHARACTER
        cp CH_CLOSE
        call nz,evaluate_whole
_has_both_ends:
        push bc
        call close_bracket
        pop hl
        pop de
        test_running
        ret z
        push de
        push hl
        and a
        sbc hl,de
        inc hl
        jr nc,_is_not_empty
        pop hl
        pop hl
        call pop_five
        ld bc,0
        jp push_string
_is_not_empty:
        ex (sp),hl                      ; HL = the last place; the new length is stacked
        ld a,d
        or e
        jp z,bad_subscript
        push hl
        call pop_five
        pop hl
        scf
        sbc hl,bc
        jp nc,bad_subscript
        pop bc
        pop hl
        add hl,de
        dec hl
        ex de,hl
        jp push_string
_is_all_of_it:                          ; but as a slice, which assignment pads and does not replace
        call close_bracket
        test_running
        ret z
        call pop_five
        jp push_string

; BC = the length of the string on top of the stack, and HL points at that.
length_of_top:
        ld hl,(STKEND)
        dec hl
        ld b,(hl)
        dec hl
        ld c,(hl)
        ret
