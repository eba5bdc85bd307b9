"""It takes every fourth year for a leap year."""


def is_leap(year):
    return year % 4 == 0
