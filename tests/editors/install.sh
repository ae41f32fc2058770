#!/bin/sh
# Installs the editors and the browser that the tests in this folder drive. Safe to run again.
set -eu
cd "$(dirname "$0")/../.."
editors="$PWD/.cache/editors"

need() {
    command -v "$1" >/dev/null || { echo "The editor tests need $1 on PATH." >&2; exit 1; }
}

# from_conda_forge FOLDER PACKAGE PROGRAM
from_conda_forge() {
    [ -x "$editors/$1/bin/$3" ] && return
    need micromamba
    micromamba create --yes --quiet --prefix "$editors/$1" --override-channels -c conda-forge "$2"
}

from_apt() {
    need apt-get
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

from_conda_forge code-server code-server code-server
from_conda_forge nvim-0.11 'nvim=0.11' nvim
from_conda_forge nvim-0.12 'nvim=0.12' nvim
from_conda_forge helix helix hx
if ! command -v chromium >/dev/null || ! command -v tmux >/dev/null; then
    from_apt chromium fonts-dejavu-core tmux
fi
.venv/bin/python -c 'import build, playwright' 2>/dev/null ||
    .venv/bin/python -m pip install --quiet --editable '.[editors]'
