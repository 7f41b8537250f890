#!/usr/bin/env bash
# Builds the bundle's solutions and judges them on every case: ./run_tests.sh [PROBLEM...]
set -euo pipefail

# Follow any links to this script, one at a time: an older Mac has no `readlink -f`.
script=${BASH_SOURCE[0]}
while [ -L "$script" ]; do
    target=$(readlink -- "$script")
    [[ $target == /* ]] || target=$(dirname -- "$script")/$target
    script=$target
done
# The odd spelling of "$@" is for bash 3.2, which calls it unset when there are no arguments.
exec "$(dirname -- "$script")/minejudge" solutions ${1+"$@"}
