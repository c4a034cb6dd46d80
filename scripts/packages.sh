# shellcheck shell=bash
# Installs what ./run, ./check and .ci/run need. They source this file.

# Debian's names. Ubuntu has the same.
# shellcheck disable=SC2034
{
    BUILD_PACKAGES=(
        gcc libc6-dev meson ninja-build pkg-config gettext
        libglib2.0-dev libsoup-3.0-dev libjansson-dev libsecret-1-dev libsystemd-dev
        libatspi2.0-dev libxcb1-dev libxcb-damage0-dev libxcb-shm0-dev libwayland-dev wayland-protocols
        libxcb-screensaver0-dev libxcb-sync-dev
        libxcb-xkb-dev libxcb-xtest0-dev libxkbcommon-dev libpipewire-0.3-dev
        libxkbcommon-x11-dev libpixman-1-dev libpng-dev libsqlite3-dev libsodium-dev libcsv-dev
        libidn2-dev libexpat1-dev libkissfft-dev at-spi2-core ca-certificates glib-networking openssl
        libpulse-dev libsndfile1-dev libsoxr-dev libespeak-ng-dev
        libgtk-3-dev libgtk-layer-shell-dev libwebkit2gtk-4.1-dev libserialport-dev libqrencode-dev
        libexif-dev poppler-utils poppler-data odt2txt xlsx2csv catdoc unzip uchardet libgdk-pixbuf2.0-bin
        libgstreamer-plugins-base1.0-dev gstreamer1.0-plugins-base gstreamer1.0-plugins-good libzbar-dev
        libical-dev libicu-dev libssl-dev libwslay-dev
    )
    DESKTOP_PACKAGES=(
        xvfb xauth openbox x11-utils dbus libglib2.0-bin gsettings-desktop-schemas
        dconf-gsettings-backend adwaita-icon-theme librsvg2-common fonts-dejavu-core
        util-linux iproute2 gnome-calculator
    )
    TEST_PACKAGES=(
        mousepad featherpad galculator pcmanfm xterm firefox-esr shared-mime-info
        fonts-wqy-microhei fonts-noto-color-emoji x11-xkb-utils x11-xserver-utils
        gnome-keyring libsecret-tools time i3lock sway xwayland
        python3 python3-venv python3-gi gir1.2-gtk-3.0 gir1.2-gtk-4.0 gir1.2-atspi-2.0
        libgail-common libatk-adaptor libnotify-bin dunst adb default-jdk-headless junit4
        pulseaudio pulseaudio-utils espeak-ng sox chromium xdotool xcompmgr zbar-tools
        python3-dbusmock wl-clipboard qrencode gstreamer1.0-tools
    )
    FULL_PACKAGES=(
        aapt zipalign zip dexdump libasm-java libanimal-sniffer-java
        libreoffice-calc libreoffice-writer libreoffice-gtk3 python3-pyqt5
        gnome-shell pipewire pipewire-pulse wireplumber xdg-desktop-portal xdg-desktop-portal-gnome
        libgl1-mesa-dri qtwayland5 gcin-voice
        evolution-data-server gir1.2-ecal-2.0 gir1.2-ebook-1.2 haproxy nginx-light avahi-daemon avahi-utils
        zsh fish
    )
    HELPER_PACKAGES=(default-jdk-headless maven)
    CROSS_PACKAGES=(
        gcc libc6-dev gcc-aarch64-linux-gnu linux-libc-dev-arm64-cross qemu-user meson ninja-build make
        pkg-config gettext libglib2.0-dev-bin perl tcl patch xz-utils bzip2 publicsuffix ca-certificates
    )
    APK_PACKAGES=(aapt zipalign zip apksigner libglib2.0-dev libcairo2-dev)
    INSTALL_PACKAGES=(debootstrap git iproute2 python3 lintian appstream desktop-file-utils)
    LINT_PACKAGES=(clang-format clang-tidy shellcheck checkstyle)
}

say() {
    printf '%s\n' "$*" >&2
}

# apt_install PACKAGE...: installs those that are missing.
apt_install() {
    local installed package missing=() as_root=()
    installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
    for package; do
        grep -qxF "$package installed" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID == 0)); then
        say "Installing with apt: ${missing[*]}"
    elif command -v sudo >/dev/null; then
        say "Hob needs these packages, and will now use sudo to install them with apt: ${missing[*]}"
        as_root=(sudo)
    else
        say "Hob needs packages, and there is no sudo. As root, run: apt-get install ${missing[*]}"
        return 1
    fi
    # One unreachable source fails the update, though the rest may have all that is needed.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
        -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 --no-install-recommends "${missing[@]}" \
        </dev/null >&2
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

can_build() {
    local tool
    for tool in cc meson ninja pkg-config msgfmt; do
        command -v "$tool" >/dev/null || return 1
    done
    pkg-config --exists gio-unix-2.0 libsoup-3.0 jansson libsecret-1 libsystemd atspi-2 xcb \
        libpulse-mainloop-glib sndfile soxr espeak-ng libical icu-i18n \
        xcb-damage xcb-shm wayland-client wayland-scanner wayland-protocols libpipewire-0.3 \
        xcb-screensaver xcb-sync libserialport libqrencode libexif libcrypto \
        xcb-xkb xcb-xtest xkbcommon-x11 pixman-1 libpng sqlite3 libsodium expat kissfft-float &&
        cc -E -include csv.h -include wslay/wslay.h -x c /dev/null >/dev/null 2>&1
}

need_build_packages() {
    if has_apt; then
        apt_install "${BUILD_PACKAGES[@]}"
    elif ! can_build; then
        say "Hob installs its packages only with apt. Install these, and run this again."
        say "Fedora: gcc meson gettext glib2-devel libsoup3-devel jansson-devel libsecret-devel" \
            "systemd-devel at-spi2-core-devel libxcb-devel wayland-devel wayland-protocols-devel libxkbcommon-x11-devel pixman-devel" \
            "libpng-devel sqlite-devel libsodium-devel libcsv-devel libidn2-devel expat-devel" \
            "gstreamer1-plugins-base-devel gstreamer1-plugins-good zbar-devel" \
            "pulseaudio-libs-devel libsndfile-devel soxr-devel espeak-ng-devel libserialport-devel" \
            "libexif-devel poppler-utils uchardet gtk3-devel gtk-layer-shell-devel webkit2gtk4.1-devel qrencode-devel" \
            "libical-devel libicu-devel openssl-devel wslay-devel pipewire-devel kiss-fft-devel glib-networking openssl"
        say "Arch: base-devel meson glib2 libsoup3 jansson libsecret systemd-libs at-spi2-core" \
            "gst-plugins-base gst-plugins-good zbar" \
            "libical icu libpipewire libpulse libsndfile libsoxr espeak-ng libserialport" \
            "libexif poppler uchardet gtk3 gtk-layer-shell webkit2gtk-4.1 qrencode" \
            "libxcb wayland wayland-protocols libxkbcommon-x11 pixman libpng sqlite libsodium libidn2 expat glib-networking openssl," \
            "and libcsv, kissfft and wslay from the AUR"
        say "Others: what Debian calls ${BUILD_PACKAGES[*]}"
        return 1
    fi
}

# need_packages PACKAGE...: elsewhere than on Debian, names them and carries on.
need_packages() {
    if has_apt; then
        apt_install "$@"
    else
        say "This needs what Debian calls: $*"
    fi
}

# build FOLDER [MESON OPTION...]: silent unless there is work to do. Needs $ROOT.
build() {
    local folder=$1 log=$1/build.log
    shift
    mkdir -p "$folder"
    (
        flock 9
        if [[ ! -f $folder/build.ninja ]]; then
            say "Building Hob in $folder. The first time takes a few minutes."
            meson setup "$@" "$folder" "$ROOT" >"$log" 2>&1 || exit
        fi
        ninja -C "$folder" product >"$log" 2>&1
    ) 9>"$folder/build.lock" </dev/null || {
        tail -n 40 "$log" >&2
        say "The build failed. All of its output is in $log."
        return 1
    }
}

# need_python REQUIREMENTS...: puts them in build/venv, and that on PATH. Needs $ROOT.
need_python() {
    local venv=$ROOT/build/venv file stamp
    [[ -x $venv/bin/pip ]] || /usr/bin/python3 -m venv "$venv"
    for file; do
        stamp=$venv/installed-$(sha256sum <"$file" | cut -c1-16)
        [[ -f $stamp ]] || { "$venv/bin/pip" install --quiet -r "$file" >&2 && : >"$stamp"; } || return
    done
    PATH=$venv/bin:$PATH
}

# need_npm FILE FOLDER: puts what that package.json names in build/FOLDER. Needs $ROOT.
need_npm() {
    local file=$ROOT/$1 folder=$ROOT/build/$2
    if ! cmp -s "$file" "$folder/installed"; then
        command -v npm >/dev/null || need_packages npm
        mkdir -p "$folder"
        cp "$file" "$folder/package.json"
        npm install --prefix "$folder" --silent --ignore-scripts --no-audit >&2 || return
        cp "$file" "$folder/installed"
    fi
}

# need_node: the same for tests/package.json, and puts its programs on PATH.
need_node() {
    need_npm tests/package.json node || return
    PATH=$ROOT/build/node/node_modules/.bin:$PATH
}
