import {verdictOf} from '../../source/query/verdict/verdict.ts';
import {isDependencyRow, lineIdOf} from '../../source/store/dump.ts';
import type {Node} from '../../source/store/node.ts';
import type {Trace} from '../../source/store/trace.ts';

const nameOf = ({name}: Node) => name.replace(/\(import id.*/, '(import)');

/** What the copy for other people has to keep: outcomes, failed nodes, graphs, times and calls. */
export function meaningOf(trace: Trace) {
	const {runs, dumpLines} = trace.store;
	const rowNames = dumpLines.nodes.map(nameOf);
	return runs.map(run => {
		const {outcome, failed, findings} = verdictOf(trace, run);
		return {
			run: [run.tool, run.version, run.command, run.unit, run.start, run.end],
			outcome,
			failed: failed.map(nameOf),
			cause: findings.slice(0, 1).map(({kind, line}) => `${kind} ${line}`),
			graphs: run.builds.flatMap(({kind, steps}) =>
				steps.map(({name, dump}) => [
					kind,
					name,
					dump?.isWhole,
					Array.from(dump?.rows ?? [], row => (isDependencyRow(row) ? ' ' : '') + rowNames[lineIdOf(row)]).join('\n'),
				]),
			),
			claims: run.builds.map(build => trace.readNotes(build).claims.length),
			times: run.walks.flatMap(({visits}) =>
				visits.map(({node, time, work, endTime}) => [nameOf(node), time, work?.time, endTime]),
			),
			rpcs: run.calls.rpcs.map(({line, time, name, resourceType, answer, hasFailed}) => [
				line,
				time,
				name,
				resourceType,
				answer,
				hasFailed,
			]),
			requests: run.calls.requests.map(request => {
				const {line, time, plugin, method, status = 0, answer} = request;
				return [line, time, plugin.name, method, status, answer, status >= 400 && trace.readApiError(request).code];
			}),
		};
	});
}
