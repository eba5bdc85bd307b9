import sys

if len(sys.argv) < 2:
    sys.exit("Usage: initials NAME...")
print("".join(name[0].upper() + "." for name in sys.argv[1:]))
