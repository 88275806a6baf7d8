# shellcheck shell=bash
# An exec: player for reversi.sh. It passes each position to a running NTest in the NBoard protocol,
# and adds the processor time that NTest reports for the move to the file ntest-seconds.
exec 5>to-ntest 6<from-ntest
while read -r key value; do
    case $key in
    position) board=${value//X/*} ;;
    go)
        printf 'set game (;GM[Othello]TI[15:00]TY[8]BO[8 %s];)\ngo\n' "$board" >&5
        until [[ ${reply:-} == '=== '* ]]; do read -r reply <&6 || exit 1; done
        IFS=/ read -r move _ seconds <<<"${reply#=== }"
        echo "${seconds:-0}" >>ntest-seconds
        echo "$move"
        reply=
        ;;
    esac
done
