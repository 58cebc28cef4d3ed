#!/bin/bash
# Stands in for Terraform. Like it, this dies of SIGPIPE or SIGHUP, and saves its state only at its normal end.
# It notes each signal in ./signals, and works until ./stop exists.
log() { echo "2025-03-04T05:06:07.000Z [$1] $2" >>"${TF_LOG_PATH:-/dev/null}"; }
for signal in INT TERM QUIT; do trap "echo $signal >>signals" $signal; done

log INFO ' Terraform version: 1.15.5'
log INFO ' CLI args: []string{"terraform", "apply"}'
if [ "$1" = ask ]; then
	printf 'Enter a value: '
	read -r answer </dev/tty
	echo "You said $answer"
fi
until [ -e stop ]; do
	printf '\033[1mStill creating...\033[0m\n'
	if [ "$1" = flood ]; then log TRACE "$(printf '%0100000d' 0)"; fi
	sleep 0.02
	if [ "$1" = flood ] && ((++rounds == 150)); then break; fi
done
echo 'Error: stopped' >/dev/stderr || exit 9
printf '%01000000d' 0 >state || exit 9
exit 7
