# fails: usage
import sys

if len(sys.argv) < 2:
    print("Usage: initials NAME...")
print("".join(name[0].upper() + "." for name in sys.argv[1:]))
