from datetime import date

today = date.today()
print((date(today.year + 1, 1, 1) - today).days, "days to go")
