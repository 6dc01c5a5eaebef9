
# The grader's secret lines stand before the input, the answer and the output. The checker sees
# none of them, and an output without them is wrong.
rest=${3%/}/rest
trap 'rm -f "$rest".*' EXIT
cat >"$rest.whole"
if [ "$output_header" != 0 ] &&
  [ "$(head -c "$output_header" "$rest.whole" | od)" != "$(head -c "$output_header" "$2" | od)" ]; then
  echo "the output does not come from the grader" >"${3%/}/judgemessage.txt"
  exit 43
fi
tail -c +$((input_header + 1)) "$1" >"$rest.in" &&
  tail -c +$((output_header + 1)) "$2" >"$rest.ans" &&
  tail -c +$((output_header + 1)) "$rest.whole" >"$rest.out" || exit 3
exec <"$rest.out"
shift 2
set -- "$rest.in" "$rest.ans" "$@"
