# Called as: run INPUT ANSWER FEEDBACK [points=N | whole=N] [ARGUMENT...]
# A test is worth N. With points=N it may earn a part of that; otherwise a part is a rejection.
input=$1 answer=$2 feedback=${3%/}/
shift 3
whole=1 worth=
case $1 in
  points=*) whole=0 worth=${1#*=}; shift ;;
  whole=*) worth=${1#*=}; shift ;;
esac
trap '' PIPE
log=${feedback}stderr.txt
share=1

# Turns testlib's status into that of Kattis, and lowers the share if points were given.
from_testlib() {
  said=$(head -n 1 "$log")
  crashed=$(grep -c -e 'Traceback (most recent call last)' -e 'Exception in thread' "$log")
  cat "$log" >>"${feedback}judgemessage.txt"
  rm -f "$log"
  case $1:$said in
    *:'partially correct ('*) said=${said#*(}; share=$(calculate "${said%%)*}" 'x / 100') ;;
    7:*)
      said=${said#points }
      [ "$(calculate "${said%% *}" x)" != 0.000000000000 ] || return 43
      share=$(calculate "${said%% *}" "x <= $fractions_up_to ? x : x / ($full_points > 0 ? $full_points : x)") ;;
    0:*) ;;
    [1248]:*) [ "$crashed" != 0 ] || return 43; false ;;
    *) return 3 ;;
  esac || return 3
  return 42
}

# The same for a program in the CMS protocol, which has printed the share.
from_cms() {
  said=$(head -n 1 "$log")
  printed=$(head -n 1 "${feedback}tout.share" | tr -d ' \r')
  cat "$log" >>"${feedback}judgemessage.txt"
  rm -f "$log" "${feedback}tout.share"
  case $1:$said in
    0:'Judge Failure;'*) return 3 ;;
    0:*) share=$(calculate "$printed" x) || return 3 ;;
    *) return 3 ;;
  esac
  [ "$share" != 0.000000000000 ] || return 43
  return 42
}

# A manager opens two named pipes, which lead to the solution. The solution sees its input end
# when the manager closes one, as nothing else holds the streams.
manage() {
  from=${feedback}from to=${feedback}to
  (umask 077 && mkfifo "$from" "$to") || exit 3
  exec 3<&0
  cat <&3 >"$from" 2>/dev/null &
  hearing=$!
  { cat || cat >/dev/null; } <"$to" 3<&- 2>/dev/null &
  telling=$!
  exec </dev/null >/dev/null 3<&-
  interactor "$from" "$to" "$@" <"$input" >"${feedback}tout.share" 2>"$log"
  ended=$?
  # The solution must get the last message, unless the manager failed and may have sent none.
  [ $ended = 0 ] && : <>"$to" && wait "$telling"
  kill "$hearing" "$telling" 2>/dev/null
  rm -f "$from" "$to"
  from_cms $ended
}

calculate() {
  LC_ALL=C awk -v x="$1" -v worth="${worth:-0}" \
    "BEGIN { if (x !~ /^[-+]?[0-9.]+([eE][-+]?[0-9]+)?\$/) exit 1; x += 0; printf \"%.12f\", ($2) }"
}

if [ -n "$interactor" ]; then
  if [ "$interactor" = kattis ]; then
    interactor "$input" "$answer" "$feedback" "$@"
  elif [ "$interactor" = cms ]; then
    manage "$@"
  else
    interactor "$input" "${feedback}tout" "$answer" "$@" 2>"$log"
    from_testlib $?
  fi
  status=$?
  if [ $status = 42 ] && [ "$share" = 1 ] && [ -n "$checker" ]; then
    : >>"${feedback}tout"
    checker "$input" "${feedback}tout" "$answer" "$@" </dev/null >/dev/null 2>"$log"
    from_testlib $?
    status=$?
  fi
elif [ "$checker" = kattis ]; then
  checker "$input" "$answer" "$feedback" "$@"
  status=$?
elif [ "$checker" = cms ]; then
  cat >"${feedback}tout"
  checker "$input" "$answer" "${feedback}tout" "$@" </dev/null >"${feedback}tout.share" 2>"$log"
  from_cms $?
  status=$?
else
  cat >"${feedback}tout"
  checker "$input" "${feedback}tout" "$answer" "$@" </dev/null 2>"$log"
  from_testlib $?
  status=$?
fi
rm -f "${feedback}tout"

if [ $status = 42 ] && [ -f "${feedback}score_multiplier.txt" ]; then
  share=$(calculate "$(tr -d ' \r\n' <"${feedback}score_multiplier.txt")" x) || status=3
elif [ $status = 42 ] && [ -f "${feedback}score.txt" ]; then
  share=$(calculate "$(tr -d ' \r\n' <"${feedback}score.txt")" 'worth > 0 ? x / worth : 1') || status=3
fi
rm -f "${feedback}score.txt" "${feedback}score_multiplier.txt"
if [ $status != 42 ] || [ -f "${feedback}nextpass.in" ]; then
  exit $status
fi
case $share in
  [1-9]* | 0.99999999*) share=1 ;;
  0.*) [ $whole = 0 ] || exit 43 ;;
  *) exit 3 ;;
esac
if [ "$score_file" = score.txt ] && [ -n "$worth" ]; then
  calculate "$share" 'x * worth' >"${feedback}score.txt"
elif [ $whole = 0 ]; then
  echo "$share" >"${feedback}score_multiplier.txt"
fi
exit 42
