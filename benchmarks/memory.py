"""Does the app's memory stay flat while thirty students play for an hour? Needs Chromium.

The arguments `150 1` send as many lines in a quarter of the time: 150 students, one-minute rounds.
"""

import json
import sys

from classroom import lesson, no_model

STUDENTS, MINUTES, ROUNDS = 30, 5, 11

if __name__ == "__main__":
    students, minutes = map(int, sys.argv[1:] or (STUDENTS, MINUTES))
    result = lesson(students, minutes, ROUNDS, **no_model())
    sizes = result["megabytes"]
    # The first rounds load word lists and fill caches.
    growth = sizes[-1] - sizes[2]
    print(json.dumps(result | {"growth": growth, "met": max(sizes) < 500 and growth < 25}))
