#!/usr/bin/env bash
# Installs what is missing, builds build/hob_VERSION_ARCH.deb, and prints its path.
set -euo pipefail
ROOT=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$ROOT/scripts/packages.sh"

if ! has_apt; then
    say "A .deb is built on Debian or Ubuntu. Elsewhere: ./run --version && sudo meson install -C build"
    exit 1
fi
apt_install "${BUILD_PACKAGES[@]}" build-essential debhelper

# dpkg builds in the source's folder and writes beside it, so it gets a copy.
work=$ROOT/build/deb
rm -rf "$work"
mkdir -p "$work/hob"
tar -C "$ROOT" --anchored --exclude={./.git,./build,'./build-*'} -c . | tar -C "$work/hob" -x

say "Building the package in $work"
if ! (cd "$work/hob" && dpkg-buildpackage --build=binary --no-sign) >"$work/build.log" 2>&1; then
    tail -n 40 "$work/build.log" >&2
    say "The build failed. All of its output is in $work/build.log."
    exit 1
fi
rm -rf "$work/hob"
package=$(basename "$work"/hob_*.deb)
cp "$work/$package" "$ROOT/build"
echo "$ROOT/build/$package"
