#!/usr/bin/env bash
# Re-records test/fixtures/*.log.gz and examples/web-stack.log with real binaries, offline (Linux, x86-64).
#
#   [TOOLS=DIR] scripts/record-fixtures.sh [GROUP...]
#
# TOOLS holds one conda prefix for each program; missing ones are installed from conda-forge with micromamba.
set -euo pipefail

groups=(example failures old signals stacks pairs queue terragrunt http)
source "$(dirname "$0")/fixtures/recording.sh"

record_example() {
	prepare web-stack 1.5.7 "$repo/examples/web-stack"
	record merged "${apply[@]}"
}

record_failures() {
	provider null 2.1.2

	prepare postcondition-1.15.5 1.15.5 postcondition
	record log "${apply[@]}"

	prepare variable-validation-1.9.8-merged 1.9.8 variable-validation
	record merged plan

	prepare for-each-unknown-1.3.9 1.3.9 for-each-unknown
	record log plan -no-color

	prepare prevent-destroy-1.15.5-json 1.15.5 prevent-destroy
	quietly "${apply[@]}"
	record log TF_LOG=JSON plan -no-color -var engine=16

	prepare cycle-locals-0.13.7 0.13.7 cycle-locals
	record log plan -no-color

	prepare missing-file-0.13.7 0.13.7 missing-file
	record log "${apply[@]}"
	prepare missing-file-0.13.7-merged 0.13.7 missing-file
	record merged "${apply[@]}"

	prepare destroy-provisioner-tofu-1.11.5 tofu destroy-provisioner
	quietly "${apply[@]}"
	record log destroy -auto-approve -no-color

	prepare many-instances-1.15.5 1.15.5 many-instances
	record log plan -no-color

	prepare bad-json-1.5.7-debug 1.5.7 bad-json
	record log TF_LOG=debug "${apply[@]}"

	prepare check-warning-1.15.5-merged 1.15.5 check-warning
	record merged "${apply[@]}"
}

record_old() {
	provider null 2.1.2

	prepare modules-fail-0.11.14-merged 0.11.14 modules-fail
	record merged "${apply[@]}"

	prepare unknown-argument-0.11.14-merged 0.11.14 unknown-argument
	record merged plan -no-color
}

# locked_out NAME log|merged: plans while an apply holds the state lock.
locked_out() {
	prepare "$1" 1.15.5 state-lock
	setsid "${environment[@]}" "$tf" "${apply[@]}" >/dev/null &
	local holder=$!
	await test -e locked
	record "$2" plan -no-color
	touch release
	wait "$holder"
}

record_signals() {
	locked_out state-lock-1.15.5 log
	locked_out state-lock-1.15.5-merged merged

	prepare sigterm-1.9.8 1.9.8 sigterm
	start log "${apply[@]}"
	await test -e started
	sleep 2
	kill -TERM "$pid"
	finish
}

record_stacks() {
	provider null 2.1.2
	prepare stack-0.11.14 0.11.14 stack-0.11
	record log "${apply[@]}"
	prepare stack-0.12.31 0.12.31 stack-0.12
	record log "${apply[@]}"
	prepare stack-1.5.7 1.5.7 stack
	record log "${apply[@]}"
	prepare stack-tofu-1.11.5 tofu stack
	record log "${apply[@]}"
	prepare stack-debug-1.5.7 1.5.7 stack
	record log TF_LOG=debug "${apply[@]}"
	prepare stack-target-1.5.7 1.5.7 stack
	record log "${apply[@]}" -target=module.site
}

record_pairs() {
	for suffix in '' -graphtrace; do
		prepare "pair-a$suffix" 1.15.5 pair-a
		record log ${suffix:+TF_GRAPH_TRACE=1} "${apply[@]}"

		prepare "pair-b$suffix" 1.15.5 pair-b
		quietly "${apply[@]}"
		rm retired.tf
		record log ${suffix:+TF_GRAPH_TRACE=1} "${apply[@]}" -var generation=2
	done
}

record_queue() {
	for run in limited:2 unlimited:100; do
		prepare "queue-${run%:*}" 1.15.5 queue
		record log "${apply[@]}" -parallelism="${run#*:}"
		cp times.txt "$fixtures/$name.times.txt"
	done
}

record_terragrunt() {
	need terragrunt1.0.6 terragrunt=1.0.6
	prepare terragrunt 1.15.5 terragrunt
	local terraform=$tf
	tf=$tools/terragrunt1.0.6/bin/terragrunt
	record merged run --all --non-interactive --no-tips --no-color --no-auto-provider-cache-dir --no-auto-retry \
		--tf-path "$terraform" -- apply -no-color
}

record_http() {
	provider aws 5.100.0
	prepare http-calls 1.15.5 http-calls
	local requests=$PWD/requests.jsonl
	(cd "$repo" && exec node --import tsx scripts/record-fixtures-mock.ts "$requests") >endpoint &
	local mock=$!
	await test -s endpoint
	start log TF_LOG= TF_LOG_CORE=trace TF_LOG_PROVIDER=debug "${apply[@]}" -var "endpoint=$(<endpoint)"
	await grep -q CreateLogStream "$requests"
	sleep 7
	kill -KILL -- "-$pid"
	finish
	kill "$mock"
	cp "$requests" "$fixtures/$name.requests.jsonl"
}

[ $# -gt 0 ] || set -- "${groups[@]}"
for group; do
	if [[ " ${groups[*]} " != *" $group "* ]]; then
		echo "unknown group $group; choose from: ${groups[*]}" >&2
		exit 2
	fi
	"record_$group"
done
