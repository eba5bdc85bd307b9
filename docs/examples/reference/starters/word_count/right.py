import sys
from collections import Counter

with open(sys.argv[1]) as file:
    lines = file.readlines()
words = "".join(lines).lower().split()
print("Lines:", len(lines))
print("Words:", len(words))
for word, count in Counter(words).most_common(3):
    print(word, count)
