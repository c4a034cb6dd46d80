#!/usr/bin/env bash
# Formats all C files, or with --check only reports those that need it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
mode=(-i)
[[ ${1:-} != --check ]] || mode=(--dry-run --Werror)
find src tests -name '*.[ch]' -print0 | xargs -0 clang-format "${mode[@]}"
