#!/bin/sh
# Run launch.py, which is beside this file, with any Python that can.
scripts=$(dirname "$0")
# python3 comes late, since on a Mac it may only offer to install Xcode.
for python in "$scripts/../.venv/bin/python" python3.13 python3.12 python3.11 python3.14 python3.15 python3; do
    if "$python" -S -c 'import sys; sys.exit(sys.version_info < (3, 8))' 2>/dev/null; then
        exec "$python" "$scripts/launch.py" "$@"
    fi
done
echo "The trainer needs Python 3.11 or later. Install it, and try again." >&2
if [ "$(uname)" = Darwin ]; then
    echo "Get Python 3.13's \"macOS installer\" from https://www.python.org/downloads/" >&2
fi
exit 1
