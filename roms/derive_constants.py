#!/usr/bin/env python3
"""Derives the firmware's constants and polynomials: derive_constants.py > asm/maths/constants.asm

Each polynomial keeps the first term of the function's Taylor series, so that it is exact at zero,
and interpolates the rest at Chebyshev nodes. That comes within a small factor of the best possible.
"""
import math
from collections.abc import Callable
from fractions import Fraction

PI = Fraction("3.14159265358979323846264338327950288")
LN_TWO = Fraction("0.69314718055994530941723212145817657")
Series = Callable[[int], Fraction]


def rounded(value: Fraction, bits: int) -> tuple[int, int]:
    """The mantissa, of `bits` bits, and the power of two of its last place."""
    power = math.frexp(value)[1] - bits
    return round(value / Fraction(2) ** power), power


def number(value: Fraction) -> str:
    """A line of assembly for the nearest five-byte number."""
    stored = bytes(5)
    if value:
        mantissa, power = rounded(abs(value), 32)
        if mantissa >> 32:
            mantissa, power = mantissa >> 1, power + 1
        stored = bytes([power + 160]) + (mantissa & 0x7FFFFFFF | (value < 0) << 31).to_bytes(4, "big")
    return f"        db {', '.join(f'{byte:03X}h' for byte in stored)}    ; {float(value):.11g}"


def table(name: str, purpose: str, values: list[Fraction]) -> str:
    return "\n".join([f"\n; {purpose}", f"{name}:", f"        db {len(values)}", *map(number, values)])


def parts(value: Fraction) -> list[Fraction]:
    """Short parts that add up to `value`. The first is halved, so that no subtraction loses a bit."""
    found = []
    for bits in (8, 12):
        mantissa, power = rounded(value - sum(found), bits)
        found.append(mantissa * Fraction(2) ** power)
    return [found[0] / 2, found[0] / 2, found[1], value - sum(found)]


def fitted(term: Series, low: float, high: float, degree: int) -> list[Fraction]:
    """Coefficients, highest first, for the sum of term(k) * x^k on a range."""
    def rest(x: Fraction) -> Fraction:
        return sum((term(k) * x ** (k - 1) for k in range(1, 30)), Fraction(0))
    return interpolated(rest, low, high, degree) + [term(0)]


def interpolated(function: Callable[[Fraction], Fraction], low: float, high: float, count: int) -> list[Fraction]:
    angles = (math.pi * (k + 0.5) / count for k in range(count))
    nodes = [Fraction(round((high + low + (high - low) * math.cos(angle)) / 2 * 2**24), 2**24) for angle in angles]
    total = [Fraction(0)] * count
    for node in nodes:
        basis = [function(node)]
        for other in (other for other in nodes if other != node):
            basis = [(a - b * other) / (node - other) for a, b in zip(basis + [0], [0] + basis)]
        total = [a + b for a, b in zip(total, basis)]
    return total


def arctangent_rest(square: Fraction) -> Fraction:
    """(atn(x) / x - 1) / x^2, by Euler's series, since Taylor's hardly converges at 1."""
    total, term = Fraction(0), 1 / (1 + square)
    for k in range(1, 70):
        total += term
        term *= Fraction(2 * k, 2 * k + 1) * square / (1 + square)
    return (total - 1) / square


def sine(angle: Fraction) -> Fraction:
    return sum((Fraction((-1) ** k, math.factorial(2 * k + 1)) * angle ** (2 * k + 1) for k in range(20)), Fraction(0))


def main() -> None:
    print("; Constants and polynomials. ../../derive_constants.py writes this file.\n")
    print("; The calculator's five, in the order of their operation codes, and the rest.")
    for name, value in dict(zero=0, one=1, half=Fraction(1, 2), half_pi=PI / 2, ten=10, ten_million=10**7, pi=PI,
                            two_over_pi=2 / PI, ln_two=LN_TWO, one_over_ln_two=1 / LN_TWO, steps_in_a_radian=12 / PI,
                            point_five=Fraction(1, 2) - Fraction(1, 2**33)).items():
        print(f"{name}:\n{number(Fraction(value))}")
    angles = [step * PI / 12 for step in range(13)]
    print("\n; Each multiple of PI / 12 up to PI, and the sines of those up to PI / 2.")
    sines = [sine(angle) for angle in angles[:7]]
    angles[4] += Fraction(1, 2**32)  # rounded down, PI / 3 would convert to just under 60 degrees
    print("angles_of_steps:", *map(number, angles), "sines_of_steps:", *map(number, sines), sep="\n")
    print(table("parts_of_half_pi", "PI / 2, for `subtract_multiple`.", parts(PI / 2)))
    print(table("parts_of_ln_two", "ln 2, for the same.", parts(LN_TWO)))
    print(table("exponential_polynomial", "e^r, for r within ln 2 / 2 of zero.",
                fitted(lambda k: Fraction(1, math.factorial(k)), -0.35, 0.35, 7)))
    print(table("logarithm_polynomial", "2 artanh(s) / s, in s^2 up to 0.03.",
                fitted(lambda k: Fraction(2, 2 * k + 1), 0, 0.03, 4)))
    print(table("sine_polynomial", "sin(r) / r, in r^2 up to (PI / 4)^2.",
                fitted(lambda k: Fraction((-1) ** k, math.factorial(2 * k + 1)), 0, 0.62, 4)))
    print(table("cosine_polynomial", "cos(r), in the same.",
                fitted(lambda k: Fraction((-1) ** k, math.factorial(2 * k)), 0, 0.62, 5)))
    print(table("arctangent_polynomial", "atn(x) / x, in x^2 up to 1.",
                interpolated(arctangent_rest, 0, 1, 12) + [Fraction(1)]))


if __name__ == "__main__":
    main()
