
# This judge passes no arguments of ours, so they stand on the first line of the answer file.
IFS= read -r arguments <"$2"
rest=${3%/}/answer
trap 'rm -f "$rest"' EXIT
(umask 077 && tail -n +2 "$2" >"$rest") || exit 3
set -f
set -- "$1" "$rest" "$3" $arguments
