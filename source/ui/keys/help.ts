import type {Answer} from '../../present/answer.ts';
import {blank, bold, dim, type Row, row} from '../../present/row.ts';
import type {Binding, View} from '../view.ts';

/** `view` is set where the keys are that view's own. */
export type Section = {title: string; keys: Binding[]; view?: View};

const labelWidth = 18;

const keyLabels: Record<string, string> = {
	up: '↑',
	down: '↓',
	left: '←',
	right: '→',
	escape: 'Esc',
	pageup: 'PageUp',
	pagedown: 'PageDown',
};

export function keyLabel(key: string): string {
	return keyLabels[key] ?? (key.length === 1 ? key : key.replace(/(?<=^|-)\w/g, letter => letter.toUpperCase()));
}

export const marks: [mark: string, meaning: string][] = [
	['✔ ✖ ○', 'Done; failed; skipped because of a failure'],
	['◐ ● ·', 'Running; started, with no end logged; not reached'],
	['×24 ✖2 ✔22', "A resource's instances; its time is that of the longest"],
	['~4s ≥4s ≤4s', 'A time that is inferred; a lower bound; an upper bound'],
	['+ − ~', 'Added by this step; removed by it; gained edges in it'],
	['+2 +5→ =9', 'In the step list: nodes added; edges added; size, where the change is unknown'],
	['├┄', 'A direct dependency that transitive reduction dropped'],
	['↑ ↻', 'Already open above, or in a drawing tied to a row above with no lane; on a cycle'],
	['◆ ◇ ◀ ▶', 'In a drawing: a lane starts here; none does; the row joins that lane'],
	['★', 'On the critical path; a hop that you can cut; the pinned graph'],
];

function listRows(title: string, entries: [label: string, meaning: string][]): Row[] {
	const entryRows = entries.map(([label, meaning]) => row(`  ${label.padEnd(labelWidth)}`, dim(meaning)));
	return [blank, row(bold(title)), ...entryRows];
}

function sectionRows({title, keys}: Section): Row[] {
	return listRows(
		title,
		keys.map(binding => [binding.keys.map(keyLabel).join(' '), binding.does]),
	);
}

/** The keys of the view in hand come before those of the others. */
export function helpAnswer(sections: Section[], current: View): Answer {
	const elsewhere = sections.filter(({view}) => view && view !== current);
	const here = sections.filter(section => !elsewhere.includes(section));
	return {
		rows: () => [...here.flatMap(sectionRows), ...listRows('Marks', marks), ...elsewhere.flatMap(sectionRows)].slice(1),
		json: () => sections.flatMap(section => section.keys.map(({keys, does}) => ({keys, does}))),
	};
}
