import {nodesNamed, standIn} from '../../query/graph/choose.ts';
import {graphOf, lastGraphStep} from '../../query/graph/graphs.ts';
import {runLength} from '../../query/time/phases.ts';
import {programOf} from '../../query/verdict/caveats.ts';
import type {Finding} from '../../query/verdict/finding.ts';
import {isProblem, type Verdict} from '../../query/verdict/verdict.ts';
import type {Trace} from '../../store/trace.ts';
import {chainAnswer} from '../graph/chain.ts';
import {shellWord} from '../graph/targets.ts';
import type {Guard} from '../guard.ts';
import {guardedLine} from '../guarded-lines.ts';
import {code, fenced} from '../markdown.ts';
import {row} from '../row.ts';
import {count, duration} from '../words.ts';
import {findingRows} from './findings.ts';

const mostReported = 10;

/** Fit for a bug tracker. All text from the log stands in code, where Markdown leaves it alone. */
export function report(trace: Trace, verdict: Verdict, guard: Guard): string {
	const {run, outcome, findings, notes} = verdict;
	const plugins = [...run.plugins.values()]
		.filter(({version}) => version)
		.map(({name, version}) => code(guard.text(`${name} ${version}`)));
	const command = [programOf(run), ...guard.args(run.args).map(shellWord)].join(' ');
	const facts = [
		`- Version: ${code(guard.text(`${run.tool} ${run.version ?? '(unknown)'}`))}`,
		plugins.length > 0 && `- Providers: ${plugins.join(', ')}`,
		run.args.length > 0 && `- Command: ${code(command)}`,
		run.unit && `- Unit: ${code(guard.text(run.unit))}`,
		`- Log: ${code(guard.text(trace.name))}, lines ${run.start.line} to ${run.end.line}, ${duration(runLength(run), run)}`,
	];
	const shown = findings.slice(0, mostReported);
	const lead = findings.find(isProblem);
	const lines = [...new Set(shown.filter(isProblem).flatMap(({line, evidence = []}) => [line, ...evidence]))]
		.sort((a, b) => a - b)
		.slice(0, 20);
	return [
		`## ${run.tool} run ${outcome}\n`,
		`${facts.filter(Boolean).join('\n')}\n`,
		lead || outcome !== 'completed' ? '' : 'No failure in this log.\n',
		...shown.map(
			finding =>
				`### ${finding === lead ? 'Cause' : 'Also'}\n\n${fenced(guard.plain(findingRows(trace, run, finding, guard, 20)))}`,
		),
		findings.length > shown.length ? `And ${count(findings.length - shown.length, 'more finding')}.\n` : '',
		lead ? chainSection(trace, lead, guard) : '',
		lines.length > 0
			? `### Evidence\n\n${fenced(lines.map(line => `${line}: ${guardedLine(trace, line, guard).slice(0, 600)}`).join('\n'))}`
			: '',
		...notes.map(note => `> ${guard.text(note)}\n`),
	]
		.filter(Boolean)
		.join('\n');
}

function chainSection(trace: Trace, {build, nodes: [node], kind}: Finding, guard: Guard): string {
	const step = build && lastGraphStep(build);
	const graph = graphOf(trace, step);
	const own = node && graph && kind !== 'cycle' ? standIn(graph, node) : undefined;
	if (!own) return '';
	const rows = chainAnswer(
		trace,
		{step: step!, start: nodesNamed(graph!, own.name), direction: 'dependencies'},
		guard,
	).rows();
	return `### Chain\n\n${fenced(guard.plain(rows.length > 70 ? [...rows.slice(0, 69), row('…')] : rows))}`;
}
