; Numbers: the calculator and all that it does.
