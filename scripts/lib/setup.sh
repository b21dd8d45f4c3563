# shellcheck shell=bash
# What the scripts share: installing what a machine lacks, and building. Source it; it writes only
# to standard error and reads no input.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/inferex/tools
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}
readonly root tools jobs

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

fail() {
  say "$@"
  exit 2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages PACKAGE...: installs those of the Debian packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "no apt-get here; assuming that this system has its own: $*"
    return
  fi
  local package installed missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status}:${Package};' "$@" 2>/dev/null || true)
  for package; do
    [[ ";$installed" == *";installed:$package;"* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || command -v sudo >/dev/null ||
    fail "as root, run: apt-get install ${missing[*]}"
  say "installing with apt-get: ${missing[*]}"
  {
    # One unreachable source fails the update, yet the others may have all we need.
    as_root apt-get -qq update || true
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get -qq -o Dpkg::Use-Pty=0 install --no-install-recommends "${missing[@]}"
  } </dev/null >&2 || fail "could not install ${missing[*]}"
}

# install_programs PROGRAM:PACKAGE...: installs the package of each program that is not on the PATH.
install_programs() {
  local pair packages=()
  for pair; do
    command -v "${pair%%:*}" >/dev/null || packages+=("${pair#*:}")
  done
  ((${#packages[@]} == 0)) || install_packages "${packages[@]}"
}

# Other systems have other names for these: see how_to_install.
install_build_packages() {
  command -v apt-get >/dev/null || return 0
  install_packages g++ cmake ninja-build nlohmann-json3-dev libasio-dev libspdlog-dev \
    libcli11-dev libutf8proc-dev libxxhash-dev robin-map-dev libpcre2-dev
}

# Prints how to get what the build needs, on a system without apt-get.
how_to_install() {
  local name common='cmake ninja nlohmann-json asio spdlog cli11 xxhash robin-map pcre2'
  if [[ ${MSYSTEM:-} ]]; then
    printf 'in the UCRT64 shell, run: pacman -S --needed'
    for name in gcc $common libutf8proc; do printf ' mingw-w64-ucrt-x86_64-%s' "$name"; done
    echo
  elif [[ $OSTYPE == darwin* ]]; then
    echo "with Xcode 16 or later, run: brew install $common utf8proc"
  elif command -v dnf >/dev/null; then
    echo "run: sudo dnf install gcc-c++ cmake ninja-build json-devel asio-devel spdlog-devel" \
      "cli11-devel xxhash-devel robin-map-devel pcre2-devel utf8proc-devel"
  elif command -v pacman >/dev/null; then
    echo "run: sudo pacman -S --needed gcc $common libutf8proc"
  elif command -v brew >/dev/null; then
    echo "run: brew install $common utf8proc"
  else
    echo "install a C++20 compiler and the development packages of: $common utf8proc"
  fi
}

# configure FOLDER [CMAKE OPTION...]: a folder that exists keeps its generator and other settings.
# A new one compiles each source folder as one file, which takes half the time.
configure() {
  local folder=$1
  shift
  if [[ ! -e $folder/CMakeCache.txt ]]; then
    set -- -DCMAKE_UNITY_BUILD=ON "$@"
    if command -v ninja >/dev/null; then set -- -G Ninja "$@"; fi
  fi
  cmake -S "$root" -B "$folder" --log-level=WARNING "$@" </dev/null >&2
}

# build FOLDER [CMAKE BUILD OPTION...]
build() {
  cmake --build "$@" --parallel "$jobs" </dev/null >&2
}

install_test_libraries() {
  install_build_packages
  install_packages catch2 libre2-dev libicu-dev python3-yaml
}

# What the tests need besides: the engines and interpreters that judge each dialect.
install_test_packages() {
  install_test_libraries
  install_packages libmono-system4.0-cil
  install_programs python3:python3 node:nodejs perl:perl ruby:ruby php:php-cli go:golang-go \
    javac:default-jdk-headless rustc:rustc rg:ripgrep mcs:mono-mcs lua5.4:lua5.4 git:git \
    kotlinc:kotlin make:make
}

# install_from_conda FOLDER PROGRAM[:PACKAGE]...: gets from conda-forge those that Debian lacks or has
# too old.
install_from_conda() {
  local folder=$1 pair missing=() verb=install
  shift
  for pair; do
    [[ -x $folder/bin/${pair%%:*} ]] || missing+=("${pair#*:}")
  done
  ((${#missing[@]})) && command -v micromamba >/dev/null || return 0
  say "installing with micromamba into $folder: ${missing[*]}"
  [[ -d $folder/conda-meta ]] || verb=create
  micromamba "$verb" --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
    "${missing[@]}" </dev/null >&2 || say "could not install ${missing[*]}"
}

# install_tools PROGRAM...: puts them first on the PATH.
install_tools() {
  install_from_conda "$tools" "$@"
  PATH=$tools/bin:$PATH
}

# The engines that only the dialects' test runs. They go last on the PATH, so that the system's
# older Node.js is tested too.
install_engines() {
  install_tools nvim
  install_packages postgresql fail2ban grok
  install_programs Rscript:r-base-core elixir:elixir make:make
  install_from_conda "$tools-engines" nginx pwsh:powershell tofu:opentofu node:nodejs
  PATH=$PATH:$tools-engines/bin
  export DOTNET_ROOT=${DOTNET_ROOT:-$tools-engines/lib/dotnet}
}

# configure_sanitized FOLDER SANITIZERS
configure_sanitized() {
  install_test_packages
  install_packages clang-19 libclang-rt-19-dev llvm-19 # llvm names the frames of a report
  # Clang 19 warns of deprecations inside libstdc++ 12 itself.
  configure "$1" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Sanitized \
    -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -Wno-deprecated-declarations" \
    -DINFEREX_SANITIZE="$2"
}

# The fuzzers and the tests under ASan and UBSan share one build.
configure_asan() { configure_sanitized "$root/build-asan" address,undefined,fuzzer-no-link; }
