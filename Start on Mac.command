#!/bin/sh
# Double-click to start Turing Classroom.
for python in python3 python3.14 python3.13 python3.12 python3.11; do
    # Apple's own python3 is too old, and asking it opens an offer of developer tools.
    [ "$(uname) $(command -v $python)" = "Darwin /usr/bin/python3" ] && continue
    if $python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec $python "$(dirname "$0")/start.py" "$@"
    fi
done
echo "Turing Classroom needs Python 3.11 or newer. Get it from python.org/downloads," >&2
echo "then double-click this again." >&2
exit 1
