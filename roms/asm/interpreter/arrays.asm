; DIM, and subscripts. After its letter an array has its size, a count of dimensions, each
; dimension, and the elements.

dim_statement:
        call read_name
        jp c,bad_syntax
        rst THIS_CHARACTER
        cp CH_OPEN
        jp nz,bad_syntax
        test_running
        jr nz,_is_running
        call check_subscripts
        call end_of_statement
_is_running:
        push bc
        call search_variables
        call nc,remove_variable
        pop bc
        ld b,0
        ld hl,NUMBER_SIZE
        test_is_number
        jr nz,_dimension
        ld l,1

; Each dimension goes on the machine stack. B counts them, and HL is the size of the elements.
_dimension:
        push bc
        push hl
        rst NEXT_CHARACTER
        call evaluate_whole
        ld a,b
        or c
        jp z,bad_subscript
        ld d,b
        ld e,c
        pop hl
        call multiply_sizes
        pop bc
        push de
        inc b
        ex de,hl
        rst THIS_CHARACTER
        ex de,hl
        cp CH_COMMA
        jr z,_dimension

        push bc
        ld e,b
        ld d,0
        ex de,hl
        inc hl
        inc hl
        add hl,hl                       ; the letter, size, count and dimensions
        add hl,de
        jp c,out_of_memory
        ld b,h
        ld c,l
        call append_variable
        push hl
        push bc
        call fill_with_zeros
        pop de
        pop hl
        pop bc
        ld (hl),c
        set 7,(hl)
        REPT STRING_HEADER_SIZE
        dec de
        ENDM
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),b
        ld e,b
        ld d,0
        add hl,de
        add hl,de
_store_dimension:
        pop de
        ld (hl),d
        dec hl
        ld (hl),e
        dec hl
        djnz _store_dimension
        ret

; Checks a bracket of numbers. CH_ADD is at the bracket.
check_subscripts:
        rst NEXT_CHARACTER
        call evaluate_number
        cp CH_COMMA
        jr z,check_subscripts
close_bracket:
        ld c,CH_CLOSE
        jp expect_character

; HL = the byte before an element of the array of numbers at HL. CH_ADD is at the bracket.
select_element:
        call read_dimensions
        call read_subscripts
        cp CH_CLOSE
        jr nz,bad_subscript
        push hl
        ex de,hl
        ld de,NUMBER_SIZE
        call multiply_sizes
        pop de
        add hl,de
        dec hl
        push hl
        rst NEXT_CHARACTER
        pop hl
        ret

; Pushes a row of the array of characters at HL, sliced if the bracket goes on to say so.
select_row:
        call read_dimensions
        ld de,0
        dec b
        jr z,push_row
        push hl
        rst THIS_CHARACTER
        pop hl
        cp CH_OPEN
        jr nz,bad_subscript
        call read_subscripts
        push af
        call push_row
        pop af
        cp CH_COMMA
        jp z,slice
        cp CH_CLOSE
        jr nz,bad_subscript
        rst NEXT_CHARACTER
        ret

bad_subscript:
        report BAD_SUBSCRIPT

; Pushes row number DE, from 0. HL points at the last dimension, which is a row's length.
push_row:
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        ld h,b
        ld l,c
        call multiply_sizes
        pop de
        add hl,de
        ex de,hl
        jp push_string

; B = the count of dimensions of the array at HL, and HL = the first of them.
read_dimensions:
        inc hl
        inc hl
        inc hl
        ld b,(hl)
        inc hl
        ret

; Reads B subscripts, against the dimensions at HL. CH_ADD is at the bracket. DE = the place that
; they select, from 0; HL = past those dimensions; A = the character after the last.
read_subscripts:
        ld de,0
_subscript:
        push bc
        push de
        push hl
        rst NEXT_CHARACTER
        call evaluate_whole
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ex (sp),hl
        dec bc
        ld a,c
        sub e
        ld a,b
        sbc a,d
        jr nc,bad_subscript
        call multiply_sizes
        add hl,bc
        ex de,hl
        rst THIS_CHARACTER
        pop hl
        pop bc
        dec b
        ret z
        cp CH_COMMA
        jr z,_subscript
        jr bad_subscript
