"""It takes no century for a leap year."""


def is_leap(year):
    return year % 4 == 0 and year % 100 != 0
