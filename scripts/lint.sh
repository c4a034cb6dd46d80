#!/usr/bin/env bash
# Runs every linter. .ci/run installs them.
# With "full", clang-tidy also runs its static analyser, for which CI has no time.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
PATH=$PWD/build/venv/bin:$PATH

scripts/format.sh --check
tidy=(clang-tidy --quiet -p build "--extra-arg-before=-include$PWD/scripts/lint-prelude.h"
    "--extra-arg=-I$PWD/src/base/pch"
    --extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=20000})
[[ ${1:-} == full ]] || tidy+=("--checks=-clang-analyzer-*")
find src tests -name '*.c' -print0 | xargs -0 -n 8 -P "$(nproc)" "${tidy[@]}" 2>&1 |
    { grep -v 'warnings\? generated' || true; }
checkstyle -c android/checkstyle.xml android
scripts/lint-web.sh
ruff check .
ruff format --check .
mypy bench tests/harness
grep -rlIZ '^#!/usr/bin/env bash\|^# shellcheck shell' run check .ci android bench data scripts src tests/install |
    xargs -0 shellcheck -x
echo "The linters found nothing."
