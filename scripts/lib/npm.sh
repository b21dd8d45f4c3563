# shellcheck shell=bash

# Installs the locked packages of the given folder, unless they are up to date.
npm_packages() {
  if [[ ! $1/node_modules/.package-lock.json -nt $1/package-lock.json ]]; then
    echo "Installing the npm packages of $1" >&2
    npm ci --prefix "$1" --no-audit --no-fund --loglevel=error >&2
  fi
}
