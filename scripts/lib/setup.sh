# shellcheck shell=bash
# What the scripts share: installing what a machine lacks, and building. Source it; it writes only
# to standard error and reads no input.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/inferex/tools
readonly root tools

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

install_build_packages() {
  install_packages g++ cmake ninja-build nlohmann-json3-dev libasio-dev libspdlog-dev \
    libcli11-dev libutf8proc-dev
}

# configure FOLDER [CMAKE OPTION...]: a folder that exists keeps its generator and other settings.
configure() {
  local folder=$1
  shift
  if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then set -- -G Ninja "$@"; fi
  cmake -S "$root" -B "$folder" --log-level=WARNING "$@" </dev/null >&2
}

# build FOLDER [CMAKE BUILD OPTION...]
build() {
  cmake --build "$@" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" \
    </dev/null >&2
}
