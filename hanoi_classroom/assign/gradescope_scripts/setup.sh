#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. It installs the kit in this bundle.
set -euo pipefail
umask 022  # students' code runs as another user, who must be able to read Python and the kit
root=$(cd "$(dirname "$0")" && pwd)
[ -e "$root/source/setup.sh" ] || root=$(dirname "$root")
venv=$root/hanoi-kit

suits() { "$1" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

# The system's Python comes first: one in root's home folder is closed to that other user.
if suits /usr/bin/python3; then
    /usr/bin/python3 -m venv "$venv"
elif suits python3; then
    python3 -m venv "$venv"
else
    # Ubuntu 22.04 has Python 3.10, and its 3.11 is a release candidate. uv fetches a later one.
    if ! python3 -c 'import ensurepip' 2>/dev/null; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
    fi
    python3 -m venv "$root/uv"
    "$root/uv/bin/python" -m pip install --quiet uv
    UV_PYTHON_INSTALL_DIR=$root/python "$root/uv/bin/uv" venv --python '>=3.11' --seed "$venv"
fi

"$venv/bin/python" -m pip install --quiet --requirement "$root/source/requirements.txt"
packages=$("$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
for package in "$root"/source/kit/*; do
    cp -R "$package" "$packages"
    chmod -R a+rX "$packages/${package##*/}"
    "$venv/bin/python" -m compileall -q "$packages/${package##*/}"
done
chmod go= "$root/source"

# A bundle that can't mark should fail now, and not when the first student hands in.
"$venv/bin/python" -P -m hanoi_classroom.autograder try "$root"
