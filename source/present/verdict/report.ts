import {withheld} from '../../log/withheld.ts';
import {nodesNamed, standIn} from '../../query/graph/choose.ts';
import {graphOf, lastGraphStep} from '../../query/graph/graphs.ts';
import {nextResources} from '../../query/graph/reach.ts';
import {runLength} from '../../query/time/clock.ts';
import {programOf} from '../../query/verdict/caveats.ts';
import type {Finding} from '../../query/verdict/finding.ts';
import {hasLength} from '../../query/verdict/overview.ts';
import {isProblem, type Verdict, verdictOf} from '../../query/verdict/verdict.ts';
import {sameRunIn, sharedTrace} from '../../secrets/share/shared-trace.ts';
import {type Withholding, withholdingsAt} from '../../secrets/share/withholdings.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Trace} from '../../store/trace.ts';
import {escapeRegExp} from '../../terraform/address.ts';
import {chainAnswer} from '../graph/chain.ts';
import {shellWord} from '../graph/targets.ts';
import type {Guard} from '../guard.ts';
import {guardedLine} from '../guarded-lines.ts';
import {code, fenced} from '../markdown.ts';
import {row} from '../row.ts';
import {count, duration} from '../words.ts';
import {notesOf} from './caveats.ts';
import {tell} from './findings/index.ts';
import {findingRows} from './findings.ts';

const mostReported = 10;
const mostRowsOfFinding = 20;
const mostEvidenceLines = 20;
const longestEvidence = 600;
const mostChainRows = 70;
const mostWithholdings = 20;
/** One mark says as much as several. */
const repeatedMark = new RegExp(`^( *${escapeRegExp(withheld)}\n)\\1+`, 'gm');

/**
 * Fit for a bug tracker, since it is answered from the log's copy for other people. All text from the log stands in
 * code, where Markdown leaves it alone.
 */
export function report(original: Trace, verdict: Verdict, guard: Guard): string {
	if (guard.isRevealing) {
		const warning = '> Made with `--reveal`: nothing is withheld or masked, so this is not fit to share.\n';
		return [...sections(original, verdict, guard), warning].join('\n');
	}
	guard.gather(original);
	const trace = sharedTrace(original);
	const run = sameRunIn(trace, verdict.run);
	if (!run)
		return `## ${verdict.run.tool} run ${verdict.outcome}\n\nNothing of this run is known to be safe to share.\n`;
	const shared = {...verdictOf(trace, run), outcome: verdict.outcome};
	return [...sections(trace, shared, guard), withheldSection(original, verdict, trace, shared, guard)].join('\n');
}

function sections(trace: Trace, verdict: Verdict, guard: Guard): string[] {
	const {run, outcome, findings} = verdict;
	const shown = findings.slice(0, mostReported);
	const lead = findings.find(isProblem);
	const parts = [`## ${run.tool} run ${outcome}\n`, factList(trace, run, guard)];
	if (!lead && outcome === 'completed') parts.push('No failure in this log.\n');
	for (const finding of shown) {
		const rows = findingRows(trace, run, finding, guard, mostRowsOfFinding);
		parts.push(
			`### ${finding === lead ? 'Cause' : 'Also'}\n\n${fenced(guard.plain(rows).replace(repeatedMark, '$1'))}`,
		);
	}
	if (findings.length > shown.length) parts.push(`And ${count(findings.length - shown.length, 'more finding')}.\n`);
	if (lead) parts.push(...chainSection(trace, lead, guard));
	const evidence = linesBehind(shown.filter(isProblem))
		.slice(0, mostEvidenceLines)
		.map(line => `${line}: ${guardedLine(trace, line, guard).slice(0, longestEvidence)}`);
	if (evidence.length > 0) parts.push(`### Evidence\n\n${fenced(evidence.join('\n'))}`);
	return [...parts, ...notesOf(verdict).map(note => `> ${guard.text(note)}\n`)];
}

function factList(trace: Trace, run: Run, guard: Guard): string {
	const plugins = [...run.plugins.values()]
		.filter(({version}) => version)
		.map(({name, version}) => code(guard.text(`${name} ${version}`)));
	const facts = [`Version: ${code(guard.text(`${run.tool} ${run.version ?? '(unknown)'}`))}`];
	if (plugins.length > 0) facts.push(`Providers: ${plugins.join(', ')}`);
	if (run.args.length > 0)
		facts.push(`Command: ${code([programOf(run), ...guard.args(run.args).map(shellWord)].join(' '))}`);
	if (run.unit) facts.push(`Unit: ${code(guard.text(run.unit))}`);
	const lines = `lines ${run.start.line} to ${run.end.line}`;
	const length = hasLength(run) ? `, ${duration(runLength(run), run)}` : '';
	facts.push(`Log: ${code(guard.text(trace.name))}, ${lines}${length}`);
	return facts.map(fact => `- ${fact}\n`).join('');
}

function linesBehind(findings: readonly Finding[], others: readonly number[] = []): number[] {
	const own = findings.flatMap(({line, evidence = []}) => [line, ...evidence]);
	return [...new Set([...own, ...others])].sort((a, b) => a - b);
}

function chainSection(trace: Trace, {build, nodes: [node], kind}: Finding, guard: Guard): string[] {
	const step = build && lastGraphStep(build);
	const graph = graphOf(trace, step);
	const own = node && graph && kind !== 'cycle' ? standIn(graph, node) : undefined;
	if (!step || !graph || !own) return [];
	const start = nodesNamed(graph, own.name);
	if (nextResources(start, graph.dependencies).every(({address}) => address.config === own.address.config)) return [];
	const rows = chainAnswer(trace, {step, start, direction: 'dependencies'}, guard).rows();
	const shown = rows.length > mostChainRows ? [...rows.slice(0, mostChainRows - 1), row('…')] : rows;
	return [`### Chain\n\n${fenced(guard.plain(shown))}`];
}

/** Only line numbers, kinds of finding and writers' names come from the original. */
function withheldSection(original: Trace, whole: Verdict, trace: Trace, shared: Verdict, guard: Guard): string {
	const findings = whole.findings.slice(0, mostReported);
	const keptLines = new Set(shared.findings.map(({line}) => line));
	const cited = findings
		.flatMap(finding => findingRows(original, whole.run, finding, guard, mostRowsOfFinding))
		.flatMap(({line}) => line ?? []);
	const withholdings = withholdingsAt(original, trace, linesBehind(findings, cited));
	const items = [
		...findings
			.filter(({line}) => !keptLines.has(line))
			.map(finding => `Line ${finding.line}: a finding (${tell(finding, whole.run).kind}) that rests on withheld text`),
		...withholdings.slice(0, mostWithholdings).map(each => withholdingText(each, guard)),
	];
	if (withholdings.length > mostWithholdings)
		items.push(`And ${count(withholdings.length - mostWithholdings, 'more place')}`);
	const rule = "This report leaves out bodies, headers, values, commands, source lines and providers' free text.";
	if (items.length === 0) return `> ${rule}\n`;
	return `### Withheld\n\n${rule} In the lines behind its findings:\n\n${items.map(item => `- ${item}\n`).join('')}`;
}

function withholdingText({first, last, writer}: Withholding, guard: Guard): string {
	const lines = first === last ? `Line ${first}` : `Lines ${first} to ${last}`;
	if (writer === 'core') return `${lines}: values that Terraform printed`;
	if (writer === 'console') return `${lines}: source, values or output on the console`;
	return `${lines}: text from ${code(guard.text(writer))}`;
}
