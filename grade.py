#!/usr/bin/env python3
"""Grade console programs by playing them. Try: grade.py submissions/alice"""

import sys

if sys.version_info < (3, 15):  # noqa: UP036 - an older interpreter cannot even parse the package
    sys.stderr.write("grade: Python 3.15 or later is required, and this is Python " + sys.version.split()[0] + "\n")
    sys.exit(2)

from grader.cli import main

if __name__ == "__main__":
    sys.exit(main())
