#!/usr/bin/env bash
# Makes docs/images/at-work.png, the README's picture, on a private virtual desktop.
set -euo pipefail
# shellcheck source=bench/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../bench/common.sh"

prepare firefox-esr xcompmgr xdotool python3-venv gir1.2-gtk-3.0
need_python "$ROOT/tests/requirements.txt"
DESKTOP_OFFLINE=1 DESKTOP_COMPOSITOR=1 DESKTOP_SIZE=2400x1360 GDK_SCALE=2 \
    exec "$ROOT/scripts/desktop.sh" python3 "$ROOT/tests/picture/at_work.py" \
    "$ROOT/docs/images/at-work.png"
