# shellcheck shell=bash
# How each library is built. A recipe runs in the library's unpacked source, with $PREFIX, $CC and
# $CFLAGS set. Small libraries are compiled directly, since configuring would take longer than that.

# archive NAME MODULE VERSION [-FLAG...] SOURCE...: installs libNAME.a and MODULE.pc.
archive() {
    local name=$1 module=$2 version=$3 word flags=() objects=()
    for word in "${@:4}"; do
        if [[ $word == -* ]]; then flags+=("$word"); else objects+=("${word%.c}.o"); fi
    done
    make -f /dev/null CPPFLAGS="${flags[*]}" "${objects[@]}"
    rm -f "$PREFIX/lib/lib$name.a"
    "$AR" qcs "$PREFIX/lib/lib$name.a" "${objects[@]}"
    printf '%s\n' "Name: $name" "Description: $name" "Version: $version" "Libs: -l$name" \
        >"$PREFIX/lib/pkgconfig/$module.pc"
}

headers() {
    cp -r "$@" "$PREFIX/include/"
}

configure() {
    ./configure --host=aarch64-linux-musl --prefix="$PREFIX" --disable-shared \
        --disable-dependency-tracking "$@"
}

# with_meson [OPTION...]: builds the installed static libraries, and no program.
with_meson() {
    local file targets=()
    meson setup out --cross-file "$PREFIX/cross.ini" --prefix "$PREFIX" --libdir lib \
        --default-library static --buildtype plain --wrap-mode nodownload \
        --auto-features disabled "$@"
    for file in $(meson introspect --installed out | grep -oP '"[^"]*/out/\K[^"]+\.[ah](?=":)'); do
        [[ -e out/$file ]] || targets+=("$file")
    done
    ninja -C out "${targets[@]}"
    meson install -C out --no-rebuild --tags devel
}

recipe_musl() {
    # CVE-2025-26519.
    sed -i 's/c >= 93 || c>=0xc6-0x81 && d>0x52/c > 0xc6-0x81 || c==0xc6-0x81 \&\& d>0x52/' \
        src/locale/iconv.c
    CC=aarch64-linux-gnu-gcc ./configure --target=aarch64-linux-gnu --prefix="$PREFIX" \
        --disable-shared --disable-wrapper
    make install
    ln -sf /usr/aarch64-linux-gnu/include/{linux,asm,asm-generic} "$PREFIX/include/"
}

recipe_zlib() {
    archive z zlib 1.3.1 adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c
    headers zlib.h zconf.h
}

recipe_libffi() {
    configure --disable-docs --disable-multi-os-directory --disable-exec-static-tramp
    make install
}

recipe_pcre2() {
    local sources
    cd src || return
    cp config.h.generic config.h
    cp pcre2.h.generic pcre2.h
    cp pcre2_chartables.c.dist pcre2_chartables.c
    mapfile -t sources < <(printf '%s\n' pcre2_*.c |
        grep -vE 'dftables|fuzzsupport|jit_(test|match|misc)|printint|ucptables')
    archive pcre2-8 libpcre2-8 10.46 -DHAVE_CONFIG_H -DHAVE_MEMMOVE -DHAVE_STRERROR \
        -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_PCRE2_8 -DSUPPORT_UNICODE "${sources[@]}"
    headers pcre2.h
}

# Only what TLS 1.2 and 1.3 use today. The default seeding would fall back on shmget().
recipe_openssl() {
    ./Configure linux-aarch64 --prefix="$PREFIX" --libdir=lib --openssldir=/nonexistent \
        --with-rand-seed=getrandom \
        no-{shared,module,dso,engine,tests,legacy,async,comp,ui-console,autoload-config} \
        no-{aria,bf,blake2,camellia,cast,cmac,des,dsa,ec2m,idea,md4,mdc2,ocb,rc2,rc4,rmd160} \
        no-{scrypt,seed,siphash,siv,sm2,sm3,sm4,whirlpool} \
        no-{cmp,cms,ct,dtls,gost,psk,rfc3779,srp,srtp,ts,makedepend,secure-memory}
    make build_generated
    make libcrypto.a libssl.a
    make install_dev
}

recipe_glib() {
    with_meson -Dtests=false -Dnls=disabled -Dxattr=false -Dglib_debug=disabled
}

recipe_glib-networking() {
    meson setup out --cross-file "$PREFIX/cross.ini" --default-library static --buildtype plain \
        --prefix "$PREFIX" -Dopenssl=enabled -D{gnutls,libproxy,gnome_proxy}=disabled
    ninja -C out tls/openssl/libgioopenssl.a
    cp out/tls/openssl/libgioopenssl.a "$PREFIX/lib/"
}

recipe_nghttp2() {
    cd lib || return
    sed 's/@PACKAGE_VERSION@/1.52.0/; s/@PACKAGE_VERSION_NUM@/0x013400/' \
        includes/nghttp2/nghttp2ver.h.in >includes/nghttp2/nghttp2ver.h
    archive nghttp2 libnghttp2 1.52.0 -Iincludes \
        -DHAVE_{ARPA_INET_H,NETINET_IN_H,TIME_H,CLOCK_GETTIME,DECL_CLOCK_MONOTONIC} ./*.c
    headers includes/nghttp2
}

# Its list of suffixes is for cookies, and Debian's source has none.
recipe_libpsl() {
    sed -i -E "/^subdir\((.(tools|tests|fuzz)|join_paths)/d" meson.build
    with_meson -Druntime=no -Dbuiltin=true -Dpsl_file=/usr/share/publicsuffix/public_suffix_list.dat
}

recipe_libsoup() {
    with_meson -Dtests=false -Dtls_check=false
}

# Android has no folder for temporary files, so they stay in memory.
recipe_sqlite() {
    make -f Makefile.linux-gcc TOP=. BCC=gcc OPTS=-DSQLITE_ENABLE_FTS5 sqlite3.c
    archive sqlite3 sqlite3 3.46.1 -DHAVE_{USLEEP,FDATASYNC} \
        -DSQLITE_{ENABLE_FTS5,OMIT_LOAD_EXTENSION,SECURE_DELETE,TEMP_STORE=3} sqlite3.c
    headers sqlite3.h
}

recipe_jansson() {
    cd src || return
    sed -E 's/@json_inline@/inline/; s/@json_have_\w+@/1/' jansson_config.h.in >jansson_config.h
    printf '#define %s 1\n' USE_URANDOM HAVE_{STDINT,UNISTD,FCNTL,SCHED,SYS_STAT,SYS_TYPES}_H \
        HAVE_{OPEN,CLOSE,READ,ATOMIC_BUILTINS} >jansson_private_config.h
    archive jansson jansson 2.14 -I. -DHAVE_CONFIG_H ./*.c
    headers jansson.h jansson_config.h
}

recipe_libsodium() {
    local sources
    cp builds/msvc/version.h src/libsodium/include/sodium/
    cd src/libsodium || return
    mapfile -t sources < <(find . -name '*.c' | sort)
    archive sodium libsodium 1.0.18 -Iinclude/sodium -O2 -fno-strict-aliasing -fwrapv \
        -D{_GNU_SOURCE,CONFIGURED,NATIVE_LITTLE_ENDIAN} \
        -DHAVE_{TI_MODE,C_VARARRAYS,INLINE_ASM,WEAK_SYMBOLS,ATOMIC_OPS,PTHREAD,EXPLICIT_BZERO} \
        -DHAVE_{SYS_MMAN_H,MMAP,MLOCK,MADVISE,MPROTECT,POSIX_MEMALIGN,NANOSLEEP,GETPID} \
        -DHAVE_{SYS_RANDOM_H,GETRANDOM} "${sources[@]}"
    headers include/sodium.h include/sodium
}

recipe_libcsv() {
    archive csv libcsv 3.0.3 -I. libcsv.c
    headers csv.h
}

recipe_libidn2() {
    configure --disable-nls --disable-doc --with-included-libunistring
    make -C gl
    make -C unistring
    make -C lib install
    cp libidn2.pc "$PREFIX/lib/pkgconfig/"
}

recipe_libpng() {
    cp scripts/pnglibconf.h.prebuilt pnglibconf.h
    rm pngtest.c
    archive png libpng 1.6.39 -DPNG_ARM_NEON_OPT=0 png*.c
    echo 'Requires: zlib' >>"$PREFIX/lib/pkgconfig/libpng.pc"
    headers png.h pngconf.h pnglibconf.h
}

recipe_pixman() {
    with_meson -Dtls=enabled
}

recipe_libexif() {
    echo '#define GETTEXT_PACKAGE "libexif"' >config.h
    echo '#include <stdint.h>' >libexif/_stdint.h
    archive exif libexif 0.6.24 -I. libexif/*.c libexif/*/*.c
    install -D -m644 -t "$PREFIX/include/libexif" libexif/*.h
}

recipe_qrencode() {
    rm qrenc.c
    archive qrencode libqrencode 4.1.1 -DHAVE_{STRDUP,LIBPTHREAD} -DSTATIC_IN_RELEASE=static \
        -D{MAJOR_VERSION=4,MINOR_VERSION=1,MICRO_VERSION=1} "-DVERSION='\"4.1.1\"'" ./*.c
    headers qrencode.h
}

recipe_kissfft() {
    archive kissfft-float kissfft-float 131.1.0 -O2 kiss_fft.c kiss_fftr.c
    headers kiss_fft.h kiss_fftr.h
}

recipe_expat() {
    cd expat/lib || return
    printf '#define %s\n' XML_{DTD,NS,GE}' 1' 'XML_CONTEXT_BYTES 1024' 'BYTEORDER 1234' \
        HAVE_GETRANDOM >expat_config.h
    archive expat expat 2.5.0 -I. xmlparse.c xmlrole.c xmltok.c
    headers expat.h expat_external.h
}

recipe_zbar() {
    cd zbar || return
    printf '#define %s 1\n' ENABLE_{EAN,DATABAR,CODE128,CODE93,CODE39,CODABAR,I25,QRCODE,SQCODE} \
        HAVE_{ERRNO,INTTYPES,STDLIB,SYS_TIME,UNISTD}_H >config.h
    printf '#define %s\n' ZBAR_VERSION_{'MAJOR 0','MINOR 23','PATCH 92'} 'ENABLE_PDF417 0' >>config.h
    rm decoder/pdf417.c
    archive zbar zbar 0.23.92 -I. -I../include -DNDEBUG \
        {config,convert,decoder,error,image,img_scanner,misc,refcnt,scanner,sqcode,symbol}.c \
        decoder/*.c qrcode/*.c
    headers ../include/zbar.h
}
