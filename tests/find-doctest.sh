#!/bin/sh
# Makes <doctest/doctest.h> available to the tests, without root, and then creates .doctest/ready.
# If the compiler does not find the header, the script fetches a copy into .doctest/.
#
# Usage: find-doctest.sh COMPILER [FLAG...]
set -eu

version=v2.4.12
url=https://raw.githubusercontent.com/doctest/doctest/$version/doctest/doctest.h
sha256=94029a7d32da24a56249658147dbd2b33ff0b9ed665295cbbaf19aafff5b0ced
header=.doctest/doctest/doctest.h
downloads=.doctest/download

compiler_finds_header() {
  echo '#include <doctest/doctest.h>' | "$@" -E -x c++ -
}

# Unpacks Debian's package. If the system's package lists are missing or out of date, new lists go
# in a private folder, because only root may update the system's.
download_with_apt() (
  cd "$downloads" || exit 1
  if ! apt-get download doctest-dev; then
    mkdir -p lists/partial cache
    set -- -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache"
    apt-get "$@" update && apt-get "$@" download doctest-dev || exit 1
  fi
  dpkg-deb -x doctest-dev*.deb package && mv package/usr/include/doctest/doctest.h .
)

# Linux has sha256sum, and macOS has shasum.
download_with_curl() {
  curl -fsSL --max-time 60 -o "$downloads/doctest.h" "$url" || return 1
  { sha256sum "$downloads/doctest.h" || shasum -a 256 "$downloads/doctest.h"; } | grep -q "$sha256"
}

mkdir -p .doctest/doctest "$downloads"
trap 'rm -rf "$downloads"' EXIT

if compiler_finds_header "$@" >/dev/null 2>&1; then
  echo "doctest: the compiler already finds it"
elif download_with_apt >/dev/null 2>&1; then
  mv "$downloads/doctest.h" "$header"
  echo "doctest: unpacked the doctest-dev package into .doctest/"
elif download_with_curl >/dev/null 2>&1; then
  mv "$downloads/doctest.h" "$header"
  echo "doctest: downloaded $version into .doctest/, and its checksum matches"
else
  cat >&2 <<'MESSAGE'
doctest: could not be found or fetched, so the tests cannot run. Install it and try again:
  apt install doctest-dev | dnf install doctest-devel | brew install doctest | pkg install doctest
If the compiler does not search where it is installed, run: make test CPPFLAGS=-I/its/include
MESSAGE
  exit 1
fi
touch .doctest/ready
