; Expressions. The same code checks the syntax and, when running, leaves the value on the number
; stack. Each `evaluate` ends with A = the first character that it did not use.
;
; An operator or bracket that waits for its operand is one word on the machine stack, its rank above
; its operation, so that deep expressions fit in 1K.

FUNCTION_RANK   equ 16
NEGATION_RANK   equ 9
COMPARISON_RANK equ 5
NOT_RANK        equ 4
OUTERMOST       equ 0           ; these two have rank 0
OPEN_BRACKET    equ 1
KEYWORD_TO_OPERATION equ KW_CODE - OP_CODE
TO_STRING_OPERATION equ OP_STRING_AND - OP_AND

; The operation and rank of each operator, in the order of their codes.
        table
binary_operators:
        db OP_GREATER, COMPARISON_RANK
        db OP_LESS, COMPARISON_RANK
        db OP_EQUAL, COMPARISON_RANK
        db OP_ADD, 6
        db OP_SUBTRACT, 6
        db OP_MULTIPLY, 8
        db OP_DIVIDE, 8
        db OP_POWER, 10
        db OP_OR, 2
        db OP_AND, 3
        db OP_AT_MOST, COMPARISON_RANK
        db OP_AT_LEAST, COMPARISON_RANK
        db OP_UNEQUAL, COMPARISON_RANK
        end_table
SIGN_OPERATORS  equ CH_DIVIDE - CH_GREATER + 1
KEYWORD_OPERATORS equ KW_UNEQUAL - KW_POWER + 1

evaluate_two_numbers:
        call evaluate_number
        expect CH_COMMA
        jr evaluate_number

; Evaluates a number, or gives 0 at the end of the line.
evaluate_number_or_zero:
        rst THIS_CHARACTER
        cp NEWLINE
        jr nz,evaluate_number
        call is_a_number
        test_running
        ret z
        jp push_zero

; BC = a whole number, when running.
evaluate_whole:
        call evaluate
        call need_number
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
        ld hl,OUTERMOST
        push hl
        rst THIS_CHARACTER
        jr _operand
_must_wait:
        push de
        ld hl,-SPARE_FOR_OPERATORS
        call need_stack_room
        rst NEXT_CHARACTER
_operand:
        call find_prefix
        jr z,_must_wait
        call read_operand
_has_a_value:
        call find_operator
_settle:                                ; DE = the operator ahead, HL = the one behind
        pop hl
        ld a,h
        cp d
        jr c,_ahead_comes_first
        and a
        jr z,_is_complete
        push de
        ld a,l
        call apply_operation
        pop de
        jr _settle
_ahead_comes_first:
        push hl
        test_is_number
        call z,string_operation
        jr _must_wait
_is_complete:
        or l
        jp z,THIS_CHARACTER
        call close_bracket
        test_is_number
        call z,slices
        jr _has_a_value

; Zero flag set if the code in A comes before an operand, with DE = its rank and operation.
; Otherwise it keeps A and HL.
find_prefix:
        cp KW_CODE
        jr nc,_is_a_keyword
        ld de,OPEN_BRACKET
        cp CH_OPEN
        ret z
        ld de,NEGATION_RANK * 256 + OP_NEGATE
        cp CH_MINUS
        ret
_is_a_keyword:
        ld de,NOT_RANK * 256 + OP_NOT
        cp KW_NOT
        ret nc
        sub KEYWORD_TO_OPERATION
        ld e,a
        ld d,FUNCTION_RANK
        cp a
        ret

; D = the rank of the operator at CH_ADD, or 0, and E = its operation.
find_operator:
        rst THIS_CHARACTER
        ld d,0
        sub CH_GREATER
        cp SIGN_OPERATORS
        jr c,_has_its_place
        sub KW_POWER - CH_GREATER
        cp KEYWORD_OPERATORS
        ret nc
        add a,SIGN_OPERATORS
_has_its_place:
        ld hl,binary_operators
        call look_up_word
        ex de,hl
        ret

; Changes operation E to the one that has a string on its left.
string_operation:
        ld a,e
        cp OP_AND
        jp c,bad_syntax
        add a,TO_STRING_OPERATION
        ld e,a
        ret

; Checks the type of the last operand, does operation A, and notes the type of the result.
apply_operation:
        cp OP_STRING_AT_MOST
        jr c,_takes_a_number
        cp OP_NEGATE
        jr z,_takes_a_number
        cp OP_LEN + 1
        jr nc,_takes_a_number
        call need_string
        cp OP_JOIN
        jr z,_gives_a_string
        jr _gives_a_number
_takes_a_number:
        call need_number
        cp OP_STRING_AND
        jr z,_gives_a_string
        cp OP_STR
        jr z,_gives_a_string
        cp OP_CHR
        jr nz,_gives_a_number
_gives_a_string:
        test_running
        call nz,perform_paced
        res IS_NUMBER,(iy+FLAGS-SYSTEM)
        ret
_gives_a_number:
        test_running
        call nz,perform_paced
is_a_number:
        set IS_NUMBER,(iy+FLAGS-SYSTEM)
        ret
