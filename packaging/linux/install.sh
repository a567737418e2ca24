#!/bin/sh
# Puts this bundle in the current user's menu and opens *.mech.json with it. `--remove` undoes that.
set -eu

bundle=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/mechlab.desktop
mime=$data/mime/packages/mechlab.xml
icon=$data/icons/hicolor/512x512/apps/mechlab.png

case ${1:-} in
'')
    [ -x "$bundle/mechlab-window" ] || { echo "install.sh: run the copy inside a built bundle" >&2; exit 2; }
    install -Dm644 "$bundle/mechlab.xml" "$mime"
    install -Dm644 "$bundle/_internal/mechlab/resources/icon.png" "$icon"
    mkdir -p "$data/applications"
    # A desktop entry escapes twice: once inside the argument's quotes, and once as a string.
    program=$(printf '%s' "$bundle/mechlab-window" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g')
    {
        grep -v '^Exec=' "$bundle/mechlab.desktop"
        printf 'Exec="%s" %%F\n' "$program"
    } >"$entry"
    echo "MechLab is in the menu and opens *.mech.json. Run this again if you move $bundle."
    ;;
--remove)
    rm -f "$entry" "$mime" "$icon"
    echo "MechLab is out of the menu. Delete $bundle to remove the program."
    ;;
*)
    echo "usage: install.sh [--remove]" >&2
    exit 2
    ;;
esac

refresh() {
    [ -d "$2" ] || return 0
    if command -v "$1" >/dev/null; then "$1" "$2"; else echo "install.sh: $1 is missing, so $2 is not refreshed" >&2; fi
}
refresh update-mime-database "$data/mime"
refresh update-desktop-database "$data/applications"
