import {formatsOf} from '../../present/answer.ts';
import {size} from '../../present/words.ts';
import {type Effect, type State, say, showMenu, shownReport, type Transition, type World} from '../state.ts';
import type {CopySubject, Formats} from '../view.ts';
import {viewOf} from '../views/index.ts';

/** Many terminals drop a larger copy without a word. */
const mostBytesToSend = 64 * 1024;

const knownFormats: Record<string, {label: string; extension: string}> = {
	markdown: {label: 'Markdown', extension: 'md'},
	json: {label: 'JSON', extension: 'json'},
	drawing: {label: 'a drawing', extension: 'txt'},
	ascii: {label: 'a drawing in ASCII', extension: 'txt'},
	targets: {label: '-target= flags', extension: 'txt'},
	dot: {label: 'DOT', extension: 'dot'},
	mermaid: {label: 'Mermaid', extension: 'mmd'},
	trace: {label: 'Chrome trace events', extension: 'json'},
};

const describe = (format: string) => knownFormats[format] ?? {label: format, extension: 'txt'};

/** An open report is the only subject, whichever view is behind it. */
function mainSubject(state: State, world: World): CopySubject | undefined {
	const report = shownReport(state);
	if (!report) return viewOf(state, world).subject(state, world);
	return {label: report.title.toLowerCase(), answer: () => report.answer(world.guard)};
}

function deliver(subject: CopySubject, format: string, formats: Formats, toFile: boolean): Transition {
	return state => {
		const text = formats[format]?.();
		if (!text) return say(state, `There is nothing here to give as ${describe(format).label}.`);
		const name = `tftrace-${subject.label.replace(/\W+/g, '-')}.${describe(format).extension}`;
		const bytes = Buffer.byteLength(text);
		if (toFile) return {...state, effect: {kind: 'save', text, name}};
		if (bytes <= mostBytesToSend) return {...state, effect: {kind: 'copy', text}};
		const item = (label: string, effect: Effect) => ({label, choose: (now: State) => ({...withoutMenu(now), effect})});
		return showMenu(state, `${size(bytes)} is more than many terminals take`, [
			item('Save it to a file', {kind: 'save', text, name}),
			item('Send it to the clipboard anyway', {kind: 'copy', text}),
			item('Show it, to select by hand', {kind: 'show', text}),
		]);
	};
}

const withoutMenu = (state: State): State => ({...state, overlay: shownReport(state)});

/** A subject's formats, and how to give each. */
function offer(
	subject: CopySubject,
	{guard}: World,
): {names: string[]; give(format: string, toFile: boolean): Transition} {
	if ('answer' in subject) {
		const formats = formatsOf(subject.answer(), guard);
		return {names: Object.keys(formats), give: (format, toFile) => deliver(subject, format, formats, toFile)};
	}
	const give = (format: string, toFile: boolean): Transition => {
		const work = async () => deliver(subject, format, await subject.prepare(), toFile);
		return state => ({...state, effect: {kind: 'wait', saying: `Preparing the ${subject.label}…`, work}});
	};
	return {names: subject.formats, give};
}

export const copyAtOnce: Transition = (state, world) => {
	const subject = mainSubject(state, world);
	if (!subject) return say(state, 'Select something to copy first; Y lists what there is.');
	return offer(subject, world).give(subject.format ?? 'text', false)(state, world);
};

function chooseFormat(subject: CopySubject, toFile: boolean): Transition {
	return (state, world) => {
		const {names, give} = offer(subject, world);
		const items = names.map(format => ({
			label: `as ${describe(format).label}`,
			choose: (now: State) => give(format, toFile)(withoutMenu(now), world),
		}));
		if (toFile) return showMenu(state, `Save the ${subject.label}`, items);
		const saving = {label: 'Save to a file…', choose: chooseFormat(subject, true)};
		return showMenu(state, `Copy the ${subject.label}`, [...items, saving]);
	};
}

export const chooseCopy: Transition = (state, world) => {
	const more = shownReport(state) ? undefined : viewOf(state, world).moreSubjects?.(state, world);
	const items = [mainSubject(state, world), ...(more ?? [])]
		.filter(subject => subject !== undefined)
		.map(subject => ({label: subject.label, choose: chooseFormat(subject, false)}));
	if (items.length > 1) return showMenu(state, 'Copy', items);
	return items[0]?.choose(state, world) ?? say(state, 'There is nothing to copy here.');
};

export const showLastCopy: Transition = state =>
	state.lastCopy
		? {...state, effect: {kind: 'show', text: state.lastCopy}}
		: say(state, 'Nothing has been copied yet.');
