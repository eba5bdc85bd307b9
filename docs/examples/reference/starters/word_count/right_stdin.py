import sys
from collections import Counter

seen = Counter()
number = 0
for number, line in enumerate(sys.stdin, 1):
    seen.update(line.casefold().split())
print(number, sum(seen.values()))
print(dict(seen.most_common(3)))
