#!/usr/bin/env bash
# What the user of an installed Hob does. Each argument names a part; tests/install/check runs it.
set -euo pipefail
trap 'echo "use.sh: line $LINENO failed: $BASH_COMMAND" >&2' ERR
set -E
export GSK_RENDERER=cairo

# says PATTERN COMMAND...
says() {
    local said
    said=$(timeout 120 "${@:2}" 2>&1) || true
    grep -qE -- "$1" <<<"$said" && return
    printf '%s should say “%s”, and said:\n%s\n' "${*:2}" "$1" "$said" >&2
    return 1
}

does_the_task() {
    says '^5888$' hob ask --new "Open the calculator and work out 128 times 46"
}

start_hob() {
    coproc HOB { exec hob run; }
    says '^ready' head -n 1 <&"${HOB[0]}"
}

end_hob() {
    hob quit
    wait
}

from_checkout() {
    [[ $(cd ~tester/hob && bash -c "$*") == 5888 ]]
}

alone() {
    local prefix part
    prefix=$(dirname "$(dirname "$(command -v hob)")")
    ((EUID != 0))
    # Meson leaves these out, with no complaint, where their libraries are missing.
    for part in ball card camera; do
        test -x "$prefix/lib/hob/hob-$part"
    done
    if ldd "$prefix"/bin/hob "$prefix"/lib/hob/* | grep 'not found'; then false; fi

    says '^Hello\.$' hob ask hello
    says 命令 env HOB_LANG=zh hob frobnicate
    says '^coucou://' env HOB_LINK=on hob link pair
    HOB_SPEAK_PROVIDER=system hob say hello --out hello.wav
    says RIFF head -c 4 hello.wav
}

on_desktop() {
    local prefix hook
    prefix=$(dirname "$(dirname "$(command -v hob)")")
    does_the_task
    says 'hob ask TEXT' man hob
    says 参见 man -L zh_CN hob
    says '^$' systemd-analyze --user verify hob.service hob-hub.service
    says "^ExecStart=\"$prefix/bin/hob\" run" cat "$prefix/lib/systemd/user/hob.service"

    hob autostart on
    says "^Exec=\"$prefix/bin/hob\" run" cat ~/.config/autostart/hob.desktop
    systemctl --user enable hob.service
    says 'systemd starts Hob' hob autostart on
    test ! -e ~/.config/autostart/hob.desktop
    systemctl --user disable hob.service

    # Hob asks the Shell only for its version, so this stands in for half a gigabyte.
    install -D /dev/stdin ~/bin/gnome-shell <<<$'#!/bin/sh\necho GNOME Shell 43.9'
    PATH=~/bin:$PATH hob gnome install
    says "$prefix/bin/hob" grep -r /hob ~/.local/share/gnome-shell/extensions
    mkdir ~/.claude
    hob hook install claude
    hook=$(grep -o -m1 "$prefix/lib/hob/hob-hook" ~/.claude/settings.json)
    "$hook" claude <<<'{}'

    start_hob
    says 'already running' hob run
    hob card
    until xprop -name Hob WM_CLASS 2>/dev/null | grep -q hob-card; do
        ((SECONDS < 300))
        sleep 0.2
    done
    hob doctor
    end_hob
}

through_upgrade() {
    hob notes add tea "Likes oolong"
    hob config set max_steps 30
    start_hob
    sudo apt-get install -y -qq --reinstall /opt/hob.deb
    does_the_task
    says 'old one is still running' hob doctor
    end_hob
    start_hob
    says 'Hob is running' hob doctor
    says oolong hob notes
    end_hob
}

through_purge() {
    local before
    before=$(find ~/.config/hob ~/.local/share/hob -type f -exec sha256sum {} +)
    sudo dpkg --purge hob
    test ! -e /usr/bin/hob -a ! -e /usr/lib/hob
    sha256sum --check --quiet <<<"$before"
    sudo dpkg --install /opt/hob.deb
    says oolong hob notes
}

through_uninstall() {
    mv away hob
    sudo ninja --quiet -C hob/build uninstall >/dev/null
    says '^$' find /usr/local -type f -path '*hob*'
}

for part; do
    read -ra words <<<"$part"
    "${words[@]}"
done
