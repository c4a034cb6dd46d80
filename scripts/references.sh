#!/usr/bin/env bash
# Makes docs/settings-reference.md and docs/tools-reference.md from the code, or with --check fails
# if they are out of date. BUILD names a Meson folder other than build.
set -euo pipefail
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$ROOT"
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

folder=${BUILD:-build}
[[ -f $folder/build.ninja ]] || { need_build_packages && build "$folder"; }
ninja --quiet -C "$folder" tests/reference/hob-reference >/dev/null
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for topic in settings tools; do
    env -i HOME="$work" HOB_BODY=none "$folder/tests/reference/hob-reference" "$topic" >"$work/$topic"
done

# A tool that is registered only later must be named in the generator.
grep -rhoP '^ +\.method = "\K[a-z_]+\.[a-z_.]+(?=",)' src | while read -r method; do
    if ! grep -qF "\`$method\`" "$work/tools"; then
        say "The tool $method is missing from the reference. Add it in tests/reference/reference.c."
        exit 1
    fi
done

for topic in settings tools; do
    if [[ ${1:-} != --check ]]; then
        cp "$work/$topic" "docs/$topic-reference.md"
    elif ! diff -u "docs/$topic-reference.md" "$work/$topic" >&2; then
        say "docs/$topic-reference.md is out of date. Run scripts/references.sh."
        exit 1
    fi
done
