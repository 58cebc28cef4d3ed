import {formatsOf} from '../../present/answer.ts';
import {size} from '../../present/words.ts';
import {type Action, type Effect, type State, say, showMenu, shownReport, type World} from '../state.ts';
import type {Subject} from '../view.ts';
import {viewOf} from '../views/index.ts';

/** Many terminals drop a larger copy without a word. */
const mostBytesToSend = 64 * 1024;

const knownFormats: Record<string, {label: string; extension: string}> = {
	markdown: {label: 'Markdown', extension: 'md'},
	json: {label: 'JSON', extension: 'json'},
	targets: {label: '-target= flags', extension: 'txt'},
	dot: {label: 'DOT', extension: 'dot'},
	mermaid: {label: 'Mermaid', extension: 'mmd'},
	trace: {label: 'Chrome trace events', extension: 'json'},
};

const describe = (format: string) => knownFormats[format] ?? {label: format, extension: 'txt'};

type Copy = {subject: Subject; format: string; text: string};

/** An open report is the only subject, whichever view is behind it. */
function mainSubject(state: State, world: World): Subject | undefined {
	const report = shownReport(state);
	if (!report) return viewOf(state).subject(state, world);
	return {label: report.title.toLowerCase(), answer: () => report.answer(world.guard)};
}

function deliver(state: State, {subject, format, text}: Copy, toFile: boolean): State {
	const closed = {...state, overlay: shownReport(state)};
	if (!text) return say(closed, `There is nothing here to give as ${describe(format).label}.`);
	const name = `tftrace-${subject.label.replace(/\W+/g, '-')}.${describe(format).extension}`;
	const doing = (effect: Effect) => ({...closed, effect});
	const bytes = Buffer.byteLength(text);
	if (toFile) return doing({kind: 'save', text, name});
	if (bytes <= mostBytesToSend) return doing({kind: 'copy', text});
	return showMenu(state, `${size(bytes)} is more than many terminals take`, [
		{label: 'Save it to a file', choose: () => doing({kind: 'save', text, name})},
		{label: 'Send it to the clipboard anyway', choose: () => doing({kind: 'copy', text})},
		{label: 'Show it, to select by hand', choose: () => doing({kind: 'show', text})},
	]);
}

export const copyAtOnce: Action = (state, world) => {
	const subject = mainSubject(state, world);
	if (!subject) return say(state, 'Select something to copy first; Y lists what there is.');
	const {format = 'text'} = subject;
	const text = formatsOf(subject.answer(), world.guard)[format]?.() ?? '';
	return deliver(state, {subject, format, text}, false);
};

function chooseFormat(subject: Subject, toFile: boolean): Action {
	return (state, {guard}) => {
		const items = Object.entries(formatsOf(subject.answer(), guard)).map(([format, render]) => ({
			label: `as ${describe(format).label}`,
			choose: (now: State) => deliver(now, {subject, format, text: render()}, toFile),
		}));
		if (toFile) return showMenu(state, `Save the ${subject.label}`, items);
		const saving = {label: 'Save to a file…', choose: chooseFormat(subject, true)};
		return showMenu(state, `Copy the ${subject.label}`, [...items, saving]);
	};
}

export const chooseCopy: Action = (state, world) => {
	const more = shownReport(state) ? undefined : viewOf(state).moreSubjects?.(state, world);
	const items = [mainSubject(state, world), ...(more ?? [])]
		.filter(subject => subject !== undefined)
		.map(subject => ({label: subject.label, choose: chooseFormat(subject, false)}));
	if (items.length > 1) return showMenu(state, 'Copy', items);
	return items[0]?.choose(state, world) ?? say(state, 'There is nothing to copy here.');
};

export const showLastCopy: Action = state =>
	state.lastCopy
		? {...state, effect: {kind: 'show', text: state.lastCopy}}
		: say(state, 'Nothing has been copied yet.');
