#!/usr/bin/env bash
# Installs what is missing, builds build/hob_VERSION_ARCH.deb, and prints its path.
# DEBFULLNAME and DEBEMAIL name its maintainer.
set -euo pipefail
ROOT=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$ROOT/scripts/packages.sh"

if ! has_apt; then
    say "A .deb is built on Debian or Ubuntu. Elsewhere: ./run --version && sudo meson install -C build --no-rebuild"
    exit 1
fi
apt_install "${BUILD_PACKAGES[@]}" build-essential debhelper

# dpkg builds in the source's folder and writes beside it, so it gets a copy.
work=$ROOT/build/deb
rm -rf "$work"
mkdir -p "$work/hob"
tar -C "$ROOT" --anchored --exclude={./.git,./build,'./build-*'} -c . | tar -C "$work/hob" -x

# The project has no address, so the builder's takes the place of the placeholder.
name=${DEBFULLNAME:-} address=${DEBEMAIL:-nobody@hob.invalid}
if [[ $address =~ ^(.+)\ \<(.+)\>$ ]]; then
    name=${name:-${BASH_REMATCH[1]}} address=${BASH_REMATCH[2]}
fi
maintainer="${name:-The Hob project} <$address>"
for file in "$work"/hob/debian/{control,changelog}; do
    text=$(<"$file")
    printf '%s\n' "${text//The Hob project <nobody@hob.invalid>/"$maintainer"}" >"$file"
done

say "Building the package in $work. That takes a few minutes."
if ! (cd "$work/hob" && dpkg-buildpackage --build=binary --no-sign) >"$work/build.log" 2>&1; then
    tail -n 40 "$work/build.log" >&2
    say "The build failed. All of its output is in $work/build.log."
    exit 1
fi
rm -rf "$work/hob"
package=$(basename "$work"/hob_*.deb)
cp "$work/$package" "$ROOT/build"
echo "$ROOT/build/$package"
