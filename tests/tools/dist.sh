#!/bin/sh
# Writes the source archive, blocks-VERSION.tar.gz. It uses no git, so an unpacked archive can make
# itself again.
set -eu

name=blocks-$(sed -n 's/.*kVersion = "\(.*\)";/\1/p' src/base/version.hpp)
rm -rf "$name"
mkdir "$name"
{
  ls -d Makefile README.md .clang-* ./*.?pp
  find src tests -type f \( -name '*.?pp' -o -name '*.sh' \)
  find docs tests/golden tests/snapshots -type f
} | xargs tar -cf - | tar -xf - -C "$name"
tar -czf "$name.tar.gz" "$name"
rm -rf "$name"
