text = open(input("Which file shall I read? ")).read()
counts = {}
for word in text.lower().split():
    counts[word] = counts.get(word, 0) + 1
print(f"I found {sum(counts.values())} words on {len(text.splitlines())} lines. The top 3:")
for rank, word in enumerate(sorted(counts, key=counts.get, reverse=True)[:3], 1):
    print(f"{rank}. '{word}' appears {counts[word]} times")
