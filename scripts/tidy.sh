#!/usr/bin/env bash
# Runs clang-tidy on each file in a process of its own, because its analyser carries
# state from one file to the next and then misreads va_start.
set -euo pipefail

for file in "$@"; do
    if grep -q ccadical.h "$file" && ! cc -E -include ccadical.h - </dev/null >/dev/null 2>&1; then
        echo "Skipping $file: libcadical-dev is not installed" >&2
    else
        printf '%s\0' "$file"
    fi
done | xargs -0 -P "$(getconf _NPROCESSORS_ONLN)" -I FILE clang-tidy --quiet FILE -- -std=gnu17 --sysroot=/ -fno-caret-diagnostics
