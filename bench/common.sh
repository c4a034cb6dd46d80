# shellcheck shell=bash
# What the benchmarks' entry points share. They source this file.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$ROOT/scripts/packages.sh"

export PYTHONPATH=$ROOT/tests PYTHONDONTWRITEBYTECODE=1

# prepare PACKAGE...: installs those too, and builds Hob unless TEST_PROGRAM names one.
prepare() {
    need_packages "${DESKTOP_PACKAGES[@]}" python3 python3-gi gir1.2-atspi-2.0 "$@"
    if [[ ${TEST_PROGRAM:-} ]]; then
        TEST_PROGRAM=$(realpath "$TEST_PROGRAM")
    else
        need_build_packages
        build "$ROOT/build"
    fi
}
