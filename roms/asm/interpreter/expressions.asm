; Expressions, by precedence climbing. The same code checks the syntax and, when running, leaves
; the value on the number stack. Each routine ends with A = the first character that it did not use.

FUNCTION_RANK   equ 16
NEGATION_RANK   equ 9
COMPARISON_RANK equ 5
NOT_RANK        equ 4
KEYWORD_TO_OPERATION equ KW_CODE - OP_CODE
TO_STRING_OPERATION equ OP_STRING_AND - OP_AND

; The code, rank and operation of each.
        table
binary_operators:
        db CH_PLUS, 6, OP_ADD
        db CH_MINUS, 6, OP_SUBTRACT
        db CH_TIMES, 8, OP_MULTIPLY
        db CH_DIVIDE, 8, OP_DIVIDE
        db CH_EQUALS, COMPARISON_RANK, OP_EQUAL
        db CH_GREATER, COMPARISON_RANK, OP_GREATER
        db CH_LESS, COMPARISON_RANK, OP_LESS
        db KW_UNEQUAL, COMPARISON_RANK, OP_UNEQUAL
        db KW_AT_MOST, COMPARISON_RANK, OP_AT_MOST
        db KW_AT_LEAST, COMPARISON_RANK, OP_AT_LEAST
        db KW_AND, 3, OP_AND
        db KW_OR, 2, OP_OR
        db KW_POWER, 10, OP_POWER
BINARY_OPERATOR_COUNT equ ($ - binary_operators) / 3
        end_table

evaluate_two_numbers:
        call evaluate_number
        expect CH_COMMA
        jr evaluate_number

; Evaluates a number, or gives 0 at the end of the line.
evaluate_number_or_zero:
        rst THIS_CHARACTER
        cp NEWLINE
        jr nz,evaluate_number
        test_running
        ret z
        jp push_zero

; BC = a whole number, when running.
evaluate_whole:
        call evaluate_number
        test_running
        ret z
        jp pop_whole

; Evaluates a string if the zero flag is set, and otherwise a number.
evaluate_as_flagged:
        jr z,evaluate_string
evaluate_number:
        call evaluate
need_number:
        test_is_number
        ret nz
        jp bad_syntax

evaluate_string:
        call evaluate
need_string:
        test_is_number
        ret z
        jp bad_syntax

evaluate:
        pace PACE_EXPRESSION
        ld b,0
; Evaluates as far as the operators rank above B.
evaluate_above:
        push bc
        call evaluate_operand
_operator:
        call find_operator
        pop bc
        ld a,b
        cp d
        jp nc,THIS_CHARACTER
        push bc
        test_is_number
        call z,string_operation
        push de
        rst NEXT_CHARACTER
        ld b,d
        call evaluate_above
        pop de
        call apply_operation
        jr _operator

; D = the rank of the operator at CH_ADD, or 0, and E = its operation.
find_operator:
        rst THIS_CHARACTER
        ld d,0
        cp NEWLINE
        ret z
        ld hl,binary_operators
        ld b,BINARY_OPERATOR_COUNT
_entry:
        cp (hl)
        inc hl
        jr z,_is_found
        inc hl
        inc hl
        djnz _entry
        ret
_is_found:
        ld d,(hl)
        inc hl
        ld e,(hl)
        ret

; Changes operation E to the one that has a string on its left.
string_operation:
        ld a,e
        cp OP_AND
        jp c,bad_syntax
        add a,TO_STRING_OPERATION
        ld e,a
        ret

; Checks the type of the last operand, does operation E, and notes the type of the result.
apply_operation:
        ld a,e
        cp OP_STRING_AT_MOST
        jr c,_takes_a_number
        cp OP_NEGATE
        jr z,_takes_a_number
        cp OP_LEN + 1
        jr nc,_takes_a_number
        call need_string
        jr _has_its_operand
_takes_a_number:
        call need_number
_has_its_operand:
        push af
        test_running
        call nz,perform_paced
        pop af
        res IS_NUMBER,(iy+FLAGS-SYSTEM)
        cp OP_STRING_AND
        ret z
        cp OP_JOIN
        ret z
        cp OP_STR
        ret z
        cp OP_CHR
        ret z
is_a_number:
        set IS_NUMBER,(iy+FLAGS-SYSTEM)
        ret

evaluate_operand:
        rst THIS_CHARACTER
        call is_letter
        jr c,variable_operand
        call is_digit
        jr c,number_operand
        cp CH_POINT
        jr z,number_operand
        cp CH_QUOTE
        jp z,string_operand
        ld bc,0                         ; what remains can nest, and so use up the machine stack
        call need_room
        cp CH_OPEN
        jr z,bracketed_operand
        ld de,NEGATION_RANK * 256 + OP_NEGATE
        cp CH_MINUS
        jr z,_is_prefixed
        ld de,NOT_RANK * 256 + OP_NOT
        cp KW_NOT
        jr z,_is_prefixed
        jp nc,bad_syntax
        cp KW_CODE
        jr c,bare_function
        sub KEYWORD_TO_OPERATION
        ld e,a
        ld d,FUNCTION_RANK
_is_prefixed:
        push de
        rst NEXT_CHARACTER
        ld b,d
        call evaluate_above
        pop de
        jr apply_operation

bracketed_operand:
        rst NEXT_CHARACTER
        call evaluate
        call close_bracket
        test_is_number
        ret nz
        jp slices

variable_operand:
        call find_variable
        jp c,no_such_variable
        call select_part
        test_is_number
        ret z
        inc hl
        test_running
        jp nz,push_from
        ld a,c                          ; a ZX81 finds a long name's subscript wrong only after reading it
        and NUMBER_KIND
        cp LONG_NAME_KIND
        ret nz
        rst THIS_CHARACTER
        cp CH_OPEN
        ret nz
        rst NEXT_CHARACTER
        call evaluate_number
        jp bad_syntax

; Checking a number puts its value after it, and running uses only that.
number_operand:
        test_running
        jr z,_is_being_checked
        ld a,NUMBER_MARK
        ld b,a
        cpir
        call push_from
        jr _is_past_it
_is_being_checked:
        call read_literal
        ld hl,(CH_ADD)
        ld bc,1 + NUMBER_SIZE
        call open_space
        inc hl
        ld (hl),NUMBER_MARK
        inc hl
        ex de,hl
        call pop_into
        ex de,hl
_is_past_it:
        ld (CH_ADD),hl
        jp is_a_number

; RND, PI and INKEY$.
bare_function:
        sub KW_RND
        cp KW_PI - KW_RND + 1
        jp nc,bad_syntax
        ld c,a
        rst NEXT_CHARACTER
        dec c
        jr z,_inkey
        call is_a_number
        test_running
        ret z
        dec c
        jp nz,push_random
        ld hl,pi
        pace PACE_PI
        jp push_from
_inkey:
        test_running
        call nz,read_inkey
        jp slices

string_operand:
        inc hl
        ld d,h
        ld e,l
_character:
        ld a,(hl)
        ld (CH_ADD),hl
        inc hl
        cp NEWLINE
        jp z,bad_syntax
        cp CH_QUOTE
        jr nz,_character
        ld (CH_ADD),hl
        dec hl
        call measure_between
        ex de,hl
        test_running
        call nz,push_string
        jp slices
