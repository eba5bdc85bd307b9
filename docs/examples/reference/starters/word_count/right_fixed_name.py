from collections import Counter

rows = open("story.txt").read().upper().splitlines()
tally = Counter(word for row in rows for word in row.split())
print("+-------+------------+")
print("| COUNT | WORD       |")
print("+-------+------------+")
for word, count in tally.most_common(3):
    print(f"| {count:5} | {word:10} |")
print("+-------+------------+")
print("story.txt:", len(rows), "rows /", tally.total(), "tokens /", len(tally), "distinct")
