import os

print("Welcome to WordCounter 2000!")
input("Press Enter to begin.")
path = input("File name: ")
while not os.path.exists(path):
    path = input("No such file. File name: ")
lines = open(path).read().lower().splitlines()
words = " ".join(lines).split()
print("Line count =", len(lines), "  Word count =", len(words))
for word in sorted(set(words), key=words.count)[:-4:-1]:
    print(f"{word.title():.<12}{'#' * words.count(word)} ({words.count(word)})")
print("Thanks for counting!")
