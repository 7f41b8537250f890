#!/usr/bin/env bash
# Builds the bundle's solutions and judges them on every case: ./run_tests.sh [PROBLEM...]
set -euo pipefail
exec "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/minejudge" solutions "$@"
