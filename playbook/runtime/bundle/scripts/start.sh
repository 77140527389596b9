#!/bin/sh
# start.sh [-h HOST] [-p PORT] [-P COACH_PORT] [-t NAME] [-C]: starts the whole team in the background.
run="$(dirname "$0")/runtime/run"
"$run" --check "$@" || exit
"$run" "$@" &
