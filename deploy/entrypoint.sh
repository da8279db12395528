#!/bin/sh
# Refuses to keep the game, or its token, inside the container, where the next upgrade would delete it.
case "$1 $2 $DATABASE_URL" in
"touchline run postgres"*) exec "$@" ;;
"touchline run sqlite:////"*) folder=$(dirname "${DATABASE_URL#sqlite:///}") ;;
"touchline run "* | "touchline setup "*) folder=$PWD ;;
*) exec "$@" ;;
esac

above=$folder
while [ "$above" != "$(dirname "$above")" ]; do
    mountpoint -q "$above" && exec "$@"
    above=$(dirname "$above")
done
echo "$folder is not a volume, so the game would be lost with this container. Add: -v touchline:$folder" >&2
exit 1
