# fails: days
from datetime import date

today = date.today()
print((date(2032, 1, 1) - today).days, "days to go")
