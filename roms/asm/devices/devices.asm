; The hardware: display, keyboard, tape and printer.
