#!/usr/bin/env bash
# The name that release 1.0 gave to jobs/timeline.sh.
exec "$(dirname "$0")/../jobs/timeline.sh" "$@"
