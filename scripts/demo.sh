#!/usr/bin/env bash
# Has Hob do a task on a private virtual desktop, and leaves a screenshot. Started by ./run demo.
set -euo pipefail
build=$(cd "$(dirname "${BASH_SOURCE[0]}")/../build" && pwd)
hob=$build/hob
picture=$build/demo.png

inside() {
    local status=0
    export XDG_CACHE_HOME=$1 HOB_HOME=$DESKTOP_DIR/hob HOB_BODY=linux
    "$hob" ask -- "$2" || status=$?
    "$hob" call take_screenshot '{"grid": false}' --output "$picture" >/dev/null
    echo "The desktop as Hob left it: $picture" >&2
    return "$status"
}

# The desktop has its own home and no keyring, so the person's settings go in as variables.
export_settings() {
    local key value
    for key in $("$hob" config list | sed -n 's/^\([a-z_]*\) = .*/\1/p'); do
        [[ $key != llm_api_key || ${HOB_LLM_BASE_URL:-} ]] || continue
        value=$("$hob" config get --reveal "$key")
        [[ $key != llm_model ]] || value=${value/#\~/$HOME}
        export "HOB_${key^^}=$value"
    done
}

case ${1:-} in
--inside)
    inside "${@:2}"
    ;;
-h | --help)
    echo "Usage: ./run demo [REQUEST]"
    echo "Hob does the request, or the calculator task, on a private virtual desktop."
    ;;
*)
    "$hob" config list >/dev/null
    export_settings
    rm -f "$picture"
    DESKTOP_SIZE=${DESKTOP_SIZE:-1280x800} exec "$(dirname "$0")/desktop.sh" "$0" --inside \
        "${XDG_CACHE_HOME:-$HOME/.cache}" "${*:-Open the calculator and work out 128 times 46}"
    ;;
esac
