# shellcheck shell=bash
# Building for Windows on Debian, and running the result under Wine. Source it after setup.sh.

# shellcheck disable=SC2154 # setup.sh sets root
windows=$root/build-windows
libraries=$windows/libraries
toolchain=$root/scripts/package/mingw.cmake

# private_apt ARGUMENT...: apt-get with lists of its own, so that the system's stay as they are.
private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" \
    -o APT::Sandbox::User="$(id -un)" "$@" </dev/null >&2
}

# build_library PACKAGE [CMAKE OPTION...]: builds the source of that Debian package. It is the
# version that the other builds link, so its Unicode tables are theirs.
build_library() (
  package=$1
  shift
  mkdir -p "$windows/sources/$package/"{lists/partial,cache}
  cd "$windows/sources/$package" || exit
  # A line is "PACKAGE | VERSION | ADDRESS SUITE/COMPONENT ARCHITECTURE Packages".
  apt-cache madison "$package" |
    awk '$NF == "Packages" { sub("/", " ", $6); print "deb-src", $5, $6 }' | sort -u >sources.list
  private_apt update
  private_apt source "$package"
  cmake -S "$(dirname ./*/CMakeLists.txt)" -B build -G Ninja --log-level=WARNING -Wno-dev \
    --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_INSTALL_PREFIX="$libraries/usr" "$@" >&2
  build build --target install
)

install_windows_libraries() {
  [[ ! -e $libraries/complete ]] || return 0
  say "building PCRE2 and utf8proc for Windows, from Debian's sources"
  rm -rf "$windows/sources" "$libraries"
  mkdir -p "$libraries"
  # The other libraries are headers alone. They are copied, since Linux's own stand beside them.
  dpkg-query --listfiles nlohmann-json3-dev libasio-dev libspdlog-dev libfmt-dev libcli11-dev \
    libxxhash-dev robin-map-dev | grep -E '^/usr/(include|share/cmake|lib/cmake)/' | cut -c 2- |
    tar -C / --no-recursion -cf - -T - | tar -C "$libraries" -xf -
  build_library libutf8proc-dev
  build_library libpcre2-dev -DPCRE2_SUPPORT_JIT=ON -DPCRE2_BUILD_PCRE2GREP=OFF \
    -DPCRE2_BUILD_TESTS=OFF
  touch "$libraries/complete"
}

# Wine gets a folder of its own, and its server stays for a minute between programs.
start_wine() {
  export WINEPREFIX=$windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  export LC_ALL=C.UTF-8 # how Wine reads names and arguments
  mkdir -p "$WINEPREFIX"
  # It fails if one is running. Started later, it would hold a test's pipes open.
  wineserver --persistent=60 </dev/null >/dev/null 2>&1 || true
  wine winecfg -v win10 </dev/null >/dev/null 2>&1
}

build_for_windows() {
  install_build_packages
  install_packages gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix dpkg-dev wine wine64
  install_windows_libraries
  start_wine
  configure "$windows" --toolchain "$toolchain" -DCMAKE_FIND_ROOT_PATH="$libraries" \
    -DCMAKE_PREFIX_PATH=/usr -DINFEREX_TESTS=OFF
  build "$windows" --target inferex
  start_wine # Its server will have stopped during a long build.
}

install_windows_node() {
  [[ ! -e $windows/node/node.exe ]] || return 0
  command -v micromamba >/dev/null || fail "Node.js for Windows comes from conda-forge: install micromamba"
  micromamba create --yes --quiet --platform win-64 --prefix "$windows/node" --override-channels \
    --channel conda-forge nodejs=20 </dev/null >&2
}
