import {type Answer, formatsOf} from '../../present/answer.ts';
import {callsAnswer} from '../../present/calls/calls.ts';
import {chainAnswer, subjectOf} from '../../present/graph/chain.ts';
import {graphAnswer} from '../../present/graph/graph.ts';
import {targetFlags} from '../../present/graph/targets.ts';
import {guardedLine} from '../../present/guarded-lines.ts';
import {code} from '../../present/markdown.ts';
import {row} from '../../present/row.ts';
import {criticalPathAnswer} from '../../present/time/time.ts';
import {summaryAnswer} from '../../present/verdict/summary.ts';
import {size} from '../../present/words.ts';
import type {Direction} from '../../query/graph/chain.ts';
import {nodesNamed} from '../../query/graph/choose.ts';
import {graphOf} from '../../query/graph/graphs.ts';
import {verdictOf} from '../../query/verdict/verdict.ts';
import {focusedPane} from '../panes/index.ts';
import {selectedProblem} from '../panes/problems.ts';
import {shownReport} from '../panes/report.ts';
import {shownTimeline} from '../panes/time.ts';
import {currentRun, shownNode} from '../selection.ts';
import {type MenuItem, type State, say, type World} from '../state.ts';

/** Something that can be copied. The first of a view's is what `y` takes, in its `format`. */
type Subject = {label: string; answer(): Answer; format?: string};

/** Many terminals drop a larger copy without a word. */
const mostBytesToSend = 64 * 1024;

const formatNames: Record<string, [label: string, extension: string]> = {
	text: ['text', 'txt'],
	markdown: ['Markdown', 'md'],
	json: ['JSON', 'json'],
	targets: ['-target= flags', 'txt'],
	dot: ['DOT', 'dot'],
	mermaid: ['Mermaid', 'mmd'],
	trace: ['Chrome trace events', 'json'],
};

function subjectsOf(state: State, world: World): Subject[] {
	const {trace, guard} = world;
	const report = shownReport(state);
	if (report) return [{label: report.title.toLowerCase(), answer: () => report.answer(guard)}];
	const run = (state.view === 'problems' && selectedProblem(state, world)?.run) || currentRun(state, world);
	if (!run) return [];
	const hasCycle = verdictOf(trace, run).findings.some(({kind}) => kind === 'cycle');
	const bugReport = {
		label: hasCycle ? 'report or cycle' : 'report',
		answer: () => summaryAnswer(trace, [run], guard),
		format: 'markdown',
	};
	const timeline = state.view === 'time' ? shownTimeline(state, world) : undefined;
	return {
		graph: () => [...graphSubjects(state, world), bugReport],
		problems: () => [bugReport],
		time: () => (timeline ? [{label: 'critical path', answer: () => criticalPathAnswer(trace, timeline, guard)}] : []),
		calls: () => [{label: 'calls', answer: () => callsAnswer(trace, trace.store.runs, false, guard)}],
		log() {
			const {pane} = focusedPane(state, world);
			const line = pane.cursor === -1 ? 0 : pane.link!(pane.cursor)!.line!;
			const text = guardedLine(trace, line, guard);
			return line
				? [
						{
							label: 'line',
							answer: () => ({rows: () => [row(`${trace.name}:${line}: `, text)], json: () => ({line, text})}),
						},
					]
				: [];
		},
	}[state.view]();
}

function graphSubjects(state: State, world: World): Subject[] {
	const {trace, guard} = world;
	const {step} = state;
	const graph = graphOf(trace, step);
	if (!step || !graph) return [];
	const whole = {label: 'whole graph', answer: () => graphAnswer(trace, step, guard)};
	const node = shownNode(state, world);
	if (!node || !graph.has(node)) return [whole];
	const start = nodesNamed(graph, node.name);
	const chain = (direction: Direction, isRaw: boolean) => () =>
		chainAnswer(trace, {step, start, direction, isRaw}, guard);
	const address = guard.name(subjectOf(start));
	const addressAnswer = (): Answer => ({
		rows: () => [row(address)],
		json: () => ({address}),
		formats: {
			text: () => address,
			markdown: () => code(address),
			targets: () => targetFlags(trace, step.build.run, start, guard),
		},
	});
	return [
		{label: 'chain', answer: chain('dependencies', false)},
		{label: 'raw chain', answer: chain('dependencies', true)},
		{label: 'dependents', answer: chain('dependents', false)},
		{label: 'address', answer: addressAnswer},
		whole,
	];
}

function showMenu(state: State, title: string, items: MenuItem[]): State {
	return {...state, modal: {kind: 'menu', title, items, cursor: 0, behind: shownReport(state)}};
}

function deliver(state: State, {label}: Subject, format: string, text: string, toFile: boolean): State {
	const closed = {...state, modal: shownReport(state)};
	if (!text) return say(closed, 'There is no resource here that -target takes.');
	const name = `tftrace-${label.replace(/\W+/g, '-')}.${formatNames[format]![1]}`;
	const effects = {save: {kind: 'save', text, name}, copy: {kind: 'copy', text}, show: {kind: 'show', text}} as const;
	const choice = (text: string, kind: keyof typeof effects) => ({
		label: text,
		choose: () => ({...closed, effect: effects[kind]}),
	});
	if (toFile || Buffer.byteLength(text) <= mostBytesToSend)
		return {...closed, effect: toFile ? effects.save : effects.copy};
	return showMenu(state, `${size(Buffer.byteLength(text))} is more than many terminals take`, [
		choice('Save it to a file', 'save'),
		choice('Send it to the clipboard anyway', 'copy'),
		choice('Show it, to select by hand', 'show'),
	]);
}

export function copyAtOnce(state: State, world: World): State {
	const [subject] = subjectsOf(state, world);
	if (!subject || (state.view === 'graph' && !state.modal && subject.label !== 'chain'))
		return say(state, 'Select something to copy first; Y lists what there is.');
	const format = subject.format ?? 'text';
	return deliver(state, subject, format, formatsOf(subject.answer(), world.guard)[format]!(), false);
}

export function chooseCopy(state: State, world: World): State {
	const formatMenu = (from: State, subject: Subject, toFile: boolean): State => {
		const items = Object.entries(formatsOf(subject.answer(), world.guard)).map(([format, render]) => ({
			label: `as ${formatNames[format]![0]}`,
			choose: (now: State) => deliver(now, subject, format, render(), toFile),
		}));
		const saving = {label: 'Save to a file…', choose: (now: State) => formatMenu(now, subject, true)};
		return showMenu(from, `${toFile ? 'Save' : 'Copy'} the ${subject.label}`, toFile ? items : [...items, saving]);
	};
	const subjects = subjectsOf(state, world);
	if (subjects.length <= 1)
		return subjects[0] ? formatMenu(state, subjects[0], false) : say(state, 'There is nothing to copy here.');
	const items = subjects.map(subject => ({
		label: subject.label,
		choose: (now: State) => formatMenu(now, subject, false),
	}));
	return showMenu(state, 'Copy', items);
}
