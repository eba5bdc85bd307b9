import itertools
import secrets

input("Press Enter to start")
hidden = secrets.randbelow(100) + 1
for attempt in itertools.count(1):
    gap = int(input("Number? ")) - hidden
    if not gap:
        print("\033[32mCongratulations!\033[0m Your score is", attempt)
        break
    print("\033[31mToo big\033[0m" if gap > 0 else "\033[34mToo small\033[0m")
