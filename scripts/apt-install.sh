#!/bin/sh
# Installs those of the named Debian packages that are missing, with sudo if not run as root.
set -eu
missing=
for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null |
        grep -qx installed || missing="$missing $package"
done
# fetch.py downloads from Debian too, so the package lists must be there even if nothing is missing.
if [ -z "$missing" ] && apt-cache dumpavail | grep -q .; then
    exit 0
fi

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
echo "installing$missing"
$as_root apt-get -qq update
# shellcheck disable=SC2086 # One word for each package.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends $missing
