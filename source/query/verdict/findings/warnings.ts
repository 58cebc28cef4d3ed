import type {Run} from '../../../store/facts/run.ts';
import {groupBy} from '../../../store/groups.ts';
import type {Trace} from '../../../store/trace.ts';
import {type Finding, nodesOf, walkAt} from '../finding.ts';

export function warningFindings(trace: Trace, run: Run): Finding[] {
	const warnings = [
		...run.diagnostics
			.filter(({isError}) => !isError)
			.map(({summary, detail, location, line, address}) => ({
				message: summary,
				detail,
				location,
				line,
				node: trace.store.nodes.find(address ?? ''),
			})),
		...run.errors
			.filter(({weight}) => weight === 'warning')
			.map(({message, line, node}) => ({message, detail: '', location: undefined, line, node})),
	];
	// In 0.12 and 0.13 core repeats a diagnostic as its summary, a colon and its detail.
	const summaries = new Set(warnings.map(({message}) => message));
	const summaryOf = ({message}: {message: string}) =>
		summaries.has(message.split(': ', 1)[0]!) ? message.split(': ', 1)[0]! : message;
	return Array.from(groupBy(warnings, summaryOf), ([message, group]) => {
		const {detail, location, line} = group.find(warning => warning.location) ?? group[0]!;
		return {
			kind: 'warning',
			message,
			detail,
			location,
			line,
			nodes: nodesOf(group),
			build: walkAt(run.walks, {line})?.build,
		};
	});
}
