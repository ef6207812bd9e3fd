; The fixed addresses that only lead to a routine elsewhere. Those whose code must itself stand at
; the address are pinned beside their subject.

        entry_point 031Eh, send_byte
        entry_point 06B5h, show_report
        entry_point 07BDh, decode_key
        entry_point 07E1h, print_decimal_place
        entry_point 07EBh, print_digit
        entry_point 0869h, copy_screen
        entry_point 08E2h, empty_printer_buffer
        entry_point 08F5h, print_at
        entry_point 0975h, find_spelling
        entry_point 099Eh, open_space
        entry_point 09D8h, find_line
        entry_point 09F2h, measure_item
        entry_point 0B6Bh, print_string
        entry_point 0BB2h, plot_or_unplot
        entry_point 0BF5h, pop_two_bytes
        entry_point 0C0Eh, scroll
        entry_point 0D92h, evaluate_number
        entry_point 0EA7h, pop_whole
        entry_point 0F55h, evaluate
        entry_point 111Ch, find_variable
        entry_point 1305h, multiply_sizes
        entry_point 13F8h, pop_five
        entry_point 14BCh, empty_number_stack
        entry_point 158Ah, pop_rounded
        entry_point 15CDh, pop_rounded_byte
        entry_point 15DBh, print_number
        entry_point 19F6h, copy_number
        entry_point 1BD5h, str_function
        entry_point 1C37h, modulus
