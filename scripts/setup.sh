# shellcheck shell=sh
# The set-up that ./practise and ./check share. They set $root, the checkout, before reading this.

venv="${root:?}/.venv"
SOUND_PACKAGES="libportaudio2 libasound2-plugins espeak-ng libatomic1"

say() { printf '%s\n' "$*" >&2; }
fail() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

# is_set_up NAME: whether set_up NAME has been done here, for this Python and these dependencies.
is_set_up() { [ "$(cat "$venv/set-up-$1" 2>/dev/null)" = "$(fingerprint)" ]; }
mark_set_up() { fingerprint >"$venv/set-up-$1"; }

fingerprint() {
    echo "$root"
    "$venv/bin/python" --version 2>/dev/null
    cat "$root/pyproject.toml" "$root/constraints.txt" "$root/scripts/setup.sh" | cksum
}

# set_up REQUIREMENT PACKAGE...: the system's packages, as far as they can be had, then Python's.
# Leaves the names of any that could not be had in $missing.
set_up() {
    requirement=$1
    shift
    [ -w "$root" ] || fail "You may not write to $root. Copy it to a folder of your own, and try again there."
    find_python
    venv_package=$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')
    can_make_venv || set -- "$venv_package" "$@"
    install_system_packages "$@"
    can_make_venv || fail "Python needs $venv_package, which could not be installed. $(how_to_install)"
    install_python_packages "$requirement"
}

how_to_install() { echo "Run this as root, then try again: apt-get update && apt-get install $missing"; }

find_python() {
    for python in python3 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    fail "The trainer needs Python 3.11 or later. Install it (Ubuntu 22.04: sudo apt-get install python3.11)."
}

can_make_venv() { "$python" -c 'import ensurepip, venv' 2>/dev/null; }

is_installed() { [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -cx installed)" != 0 ]; }

find_missing() {
    missing=""
    for package; do
        is_installed "$package" || missing="${missing:+$missing }$package"
    done
}

# shellcheck disable=SC2086 # $missing is a list of words
install_system_packages() {
    missing=""
    if ! have apt-get; then
        say "This is not Debian or Ubuntu: see docs/installing.md for what sound needs here."
        return
    fi
    find_missing "$@"
    [ -n "$missing" ] || return 0
    [ "$(id -u)" = 0 ] || have sudo || return 0
    say "About to install these system packages, and what they need: $missing"
    if [ "$(id -u)" != 0 ]; then
        say "That takes sudo, which may ask for your password."
        sudo true || return 0
    fi
    apt_get update || true # one broken source need not stop the others
    if ! apt_install $missing; then
        for package in $missing; do apt_install "$package" || true; done
    fi
    find_missing "$@"
}

# --no-remove: nothing of the user's, such as their sound server, makes way for these.
apt_install() { apt_get install --yes --no-install-recommends --no-remove "$@"; }

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@"
    [ "$(id -u)" = 0 ] || set -- sudo "$@"
    "$@" </dev/null >/dev/null
}

install_python_packages() {
    say "About to install the trainer's Python packages into $venv (this takes a minute or two)."
    # An environment stops working when its folder is moved or its Python is upgraded.
    made_in=$(cat "$venv/made-in" 2>/dev/null || echo "$root")
    if [ "$made_in" != "$root" ] || ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        "$python" -m venv --clear "$venv" >&2 || fail "$venv could not be made. Check that the disk has room."
    fi
    echo "$root" >"$venv/made-in"
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --prefer-binary --use-pep517 --constraint constraints.txt --editable "$1" </dev/null >&2) ||
        fail "They could not be installed. Check your connection and the message above, then try again."
}
