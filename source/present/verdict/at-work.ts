import {type Call, isHttp, operationOf, statusOf} from '../../query/calls/calls.ts';
import {lastGraphStep} from '../../query/graph/graphs.ts';
import type {Finding, Running} from '../../query/verdict/finding.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import type {Guard} from '../guard.ts';
import {dim, linked, nameSpans, type Row} from '../row.ts';
import {count, duration} from '../words.ts';

/** Without a stop, the work may have gone on long after the last line. */
export function timeAtWork(milliseconds: number, run: Run): string {
	const time = duration(milliseconds, run);
	return run.stop ? time : time.startsWith('<') ? 'an unknown time' : `at least ${time}`;
}

function describeCall(call: Call): string {
	const status = isHttp(call) && call.status ? `, last answered ${statusOf(call)}` : '';
	return `${call.plugin.name} ${operationOf(call)}${status}`;
}

export function runningRows(
	trace: Trace,
	{node, milliseconds, lastLine, isQueued, waiting, call}: Running,
	run: Run,
	finding: Finding,
	guard: Guard,
): Row[] {
	const step = finding.build && lastGraphStep(finding.build);
	const facts = [
		milliseconds !== undefined &&
			(finding.isInferred
				? `begun ${duration(milliseconds, run)} earlier`
				: `${isQueued ? 'queued ' : ''}for ${timeAtWork(milliseconds, run)}`),
		waiting ? `${count(waiting, 'resource waits', 'resources wait')} on it` : undefined,
		finding.isInferred && 'inferred',
	].filter(Boolean);
	const last = guard.text(trace.text.entry(lastLine).content).split('\n', 1)[0]!.slice(0, 300);
	return [
		linked({node, step}, nameSpans(node.name, 'bold'), facts.length > 0 && ` · ${facts.join(' · ')}`),
		...(call
			? [linked({line: call.line}, dim('  waiting on '), describeCall(call), dim(` (inferred) · line ${call.line}`))]
			: []),
		...(isQueued ? [] : [linked({line: lastLine}, dim(`  last, line ${lastLine}: ${last}`))]),
	];
}
