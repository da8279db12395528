#!/bin/sh
# Refuses to keep the game inside the container, where the next upgrade would delete it.
case "$1 $2 $DATABASE_URL" in
"touchline run postgres"* | "touchline run sqlite:////"*) ;;
"touchline run "* | "touchline setup "*)
    mountpoint -q . || {
        echo "$PWD is not a volume, so the game would be lost with this container. Add: -v touchline:$PWD" >&2
        exit 1
    }
    ;;
esac
exec "$@"
