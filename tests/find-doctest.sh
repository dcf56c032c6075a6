#!/bin/sh
# Makes <doctest/doctest.h> available through .doctest/, without root. The arguments are the compiler.
set -eu

tag=v2.4.12
sum=94029a7d32da24a56249658147dbd2b33ff0b9ed665295cbbaf19aafff5b0ced
header=.doctest/doctest/doctest.h
work=.doctest/download

found() {
  echo "doctest: $1"
  rm -rf "$work"
  touch .doctest/ready
  exit 0
}

# Empty package lists are filled in a private folder, since the system's belong to root.
from_apt() (
  cd "$work" || exit 1
  if ! apt-get download doctest-dev; then
    mkdir -p lists/partial cache
    set -- -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache"
    apt-get "$@" update && apt-get "$@" download doctest-dev || exit 1
  fi
  dpkg-deb -x doctest-dev*.deb package
)

from_source() {
  url=https://raw.githubusercontent.com/doctest/doctest/$tag/doctest/doctest.h
  curl -fsSL --max-time 60 -o "$1" "$url" || wget -q -T 60 -O "$1" "$url" || ftp -o "$1" "$url" </dev/null
  { sha256sum "$1" || shasum -a 256 "$1" || sha256 "$1"; } | grep -q "$sum"
}

mkdir -p .doctest/doctest "$work"

if echo '#include <doctest/doctest.h>' | "$@" -E -x c++ - >/dev/null 2>&1; then
  found "the compiler already finds it"
fi
for prefix in /opt/homebrew /usr/local /opt/local /usr/pkg /opt/pkg /home/linuxbrew/.linuxbrew "${HOME:-}/.local"; do
  if [ -f "$prefix/include/doctest/doctest.h" ]; then
    cp "$prefix/include/doctest/doctest.h" "$header"
    found "copied from $prefix/include"
  fi
done
if command -v apt-get >/dev/null 2>&1; then
  echo "doctest: not installed; fetching the doctest-dev package with apt-get"
  if from_apt >/dev/null 2>&1 && cp "$work/package/usr/include/doctest/doctest.h" "$header"; then
    found "unpacked into .doctest/"
  fi
fi
echo "doctest: fetching $tag from its repository"
if from_source "$work/doctest.h" >/dev/null 2>&1; then
  mv "$work/doctest.h" "$header"
  found "checksum matches; saved in .doctest/"
fi

cat >&2 <<'MESSAGE'
doctest: could not be found or fetched, so the tests cannot run. Install it and try again:
  apt install doctest-dev | dnf install doctest-devel | brew install doctest | pkg install doctest
MESSAGE
exit 1
