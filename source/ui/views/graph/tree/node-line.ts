import {actionSpan, actionWidth} from '../../../../present/changes/words.ts';
import type {Guard} from '../../../../present/guard.ts';
import {bad, dim, labelOf, nameSpans, spans} from '../../../../present/row.ts';
import {workLabel} from '../../../../present/time/words.ts';
import {number, stateMarks} from '../../../../present/words.ts';
import {timelineOf} from '../../../../query/time/timeline.ts';
import type {Node} from '../../../../store/node.ts';
import {type Line, lineWidth, padLine, type Tone} from '../../../../terminal/cells.ts';
import {fitRow} from '../../../pane.ts';
import {walkAt} from '../selection.ts';
import {soleOf} from './instances.ts';
import type {Outline} from './outline.ts';
import {type Tally, tallyOf} from './tally.ts';

/** `start` is what leads up to the node's own marks: rails and an arrow. `note` shows if there is room. */
export type NodeLine = {node: Node; isInstance?: boolean; start: Line; mark?: Line; note?: string};

/** As wide as `1m 21s`. A longer time takes its room from the name. */
const timeWidth = 6;
/** The width of the pane from which each column shows: counts, action and time. */
const columnsFrom = [0, 42, 46];
/** Shorter work is not worth a look. */
const noticeableWork = 1000;

/** A node with its state, its name, and its columns. */
export function nodeLine(outline: Outline, guard: Guard, width: number, line: NodeLine): Line {
	const {node, isInstance, mark, note} = line;
	const {states, onCycle} = outline.scene;
	const instances = isInstance ? undefined : outline.instancesOf(node);
	const tally = tallyOf(outline, node, instances);
	const stateMark = tally.state ? stateMarks[tally.state] : ' ';
	const cycleMark = onCycle.has(node) ? bad('↻ ') : '  ';
	const start = spans(line.start, states && spans(stateMark, ' '), onCycle.size > 0 && cycleMark, mark);
	const columns = [countSpans(tally), actionSpans(outline, tally), timeSpans(outline, tally)];
	// Marks and rails differ from row to row, so only the pane's width decides: the columns then line up.
	const figures = columns.slice(0, columnsFrom.filter(least => width >= least).length).flat();
	const name = nameSpans(labelOf(nameOf(outline, node, instances, tally)), toneOf(outline, line, tally));
	const noted = spans(note && dim(note), figures);
	const hasRoom = lineWidth(start) + lineWidth(name) + lineWidth(noted) < width;
	return fitRow(guard, width, start, name, hasRoom ? noted : figures);
}

/** Among resources, a row has the name of its only instance, or else the one that its instances share. */
function nameOf({showsPlumbing}: Outline, node: Node, instances: readonly Node[] | undefined, tally: Tally): string {
	if (showsPlumbing) return node.name;
	const only = instances ? soleOf(instances) : node;
	// The action says so already.
	const isDeleted = tally.action !== 'unchanged' && tally.action?.action === 'delete';
	if (isDeleted && node.address.role === 'destroy') return only?.address.instance ?? node.address.config;
	return only?.name ?? node.address.shared;
}

function toneOf({scene, showsPlumbing}: Outline, {node, isInstance}: NodeLine, {state}: Tally): Tone {
	if (state === 'failed') return 'bad';
	if (isInstance) return 'plain';
	const isPlumbing = showsPlumbing && !scene.resources.has(node);
	return isPlumbing || !scene.graph.has(node) ? 'dim' : 'plain';
}

/** `×24`, or `✖2 ✔22` where they differ. */
function countSpans({size, counts}: Tally): Line {
	if (size === 1) return [];
	if (counts.length <= 1) return [dim(`×${number(size)}`)];
	return counts.flatMap(({state, count}, index) => {
		const {text, tone} = stateMarks[state];
		return spans(index > 0 && ' ', {text: text + number(count), tone});
	});
}

function actionSpans({scene}: Outline, {action}: Tally): Line {
	if (!scene.hasActions) return [];
	const word = action === 'unchanged' ? dim('no-op') : action && actionSpan(action);
	return spans(' ', padLine(spans(word), actionWidth));
}

function timeSpans({scene: {trace, step, states}}: Outline, {longest}: Tally): Line {
	const walk = states && walkAt(step);
	if (!walk) return [];
	const label = longest ? workLabel(longest, timelineOf(trace, walk)) : '';
	return [{text: ` ${label.padStart(timeWidth)}`, tone: (longest?.work ?? 0) >= noticeableWork ? 'plain' : 'dim'}];
}
