import {accent, dim, nameSpans, spans} from '../../present/row.ts';
import {matchSpans} from '../../present/search/matches.ts';
import {count} from '../../present/words.ts';
import {byName} from '../../query/graph/graphs.ts';
import {type Match, searchIndexOf} from '../../query/search/search.ts';
import {lastOnly} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {fitRow, type PaneMaker} from '../pane.ts';
import type {Modal} from '../state.ts';

export type SearchModal = Extract<Modal, {kind: 'search'}>;

const twinsInView = 5;

const resultsFor = lastOnly((trace, text: string) => searchIndexOf(trace).search(text));
const twinsOf = lastOnly((_, match: Match | undefined) =>
	match && match.group.nodes.length > 1 ? match.group.nodes.toSorted(byName) : [],
);

export function searchSelection(trace: Trace, modal: SearchModal): {matches: Match[]; cursor: number; twins: Node[]} {
	const {matches} = resultsFor(trace, modal.text);
	const cursor = Math.min(modal.cursor, matches.length - 1);
	return {matches, cursor, twins: twinsOf(trace, matches[cursor])};
}

/** One row for each address; the selected one shows its twins and instances beneath. */
export const searchPane: PaneMaker = (state, {trace, guard}, width) => {
	const modal = state.modal as SearchModal;
	const {terms} = resultsFor(trace, modal.text);
	const {matches, cursor, twins} = searchSelection(trace, modal);
	const first = Math.max(0, modal.twin - twinsInView + 1);
	const beneath = twins.slice(first, first + twinsInView);
	return {
		title: modal.whyFrom
			? spans('Why does ', nameSpans(modal.whyFrom.address.instance), ' wait for…')
			: spans('Search'),
		count: matches.length + beneath.length,
		cursor: cursor + (modal.twin === -1 ? 0 : 1 + modal.twin - first),
		above: [spans(accent('/ '), modal.text, accent('▏')), []],
		row(index) {
			const twin = index > cursor ? beneath[index - cursor - 1] : undefined;
			const hidden = twin === beneath.at(-1) ? twins.length - first - beneath.length : 0;
			if (twin)
				return fitRow(
					guard,
					width,
					[dim(twin === twins.at(-1) ? '  └ ' : '  ├ ')],
					[dim(twin.name)],
					spans(hidden > 0 && dim(`${hidden} more`)),
				);
			const {group, instance} = matches[index > cursor ? index - beneath.length : index]!;
			const facts = `${group.nodes.length > 1 ? `${count(group.nodes.length, 'node')} · ` : ''}${group.kind}`;
			return fitRow(
				guard,
				width,
				[accent(index === cursor ? '❯ ' : '  ')],
				matchSpans(instance?.address.instance ?? group.address, terms, guard),
				[dim(facts)],
			);
		},
		select(index) {
			// The rows beneath are stepped over here; Tab and the side arrows reach them.
			const target =
				index > cursor + Math.max(0, modal.twin - first + 1)
					? Math.max(cursor + 1, index - beneath.length)
					: Math.min(index, cursor - Number(modal.twin === -1));
			return {
				...state,
				modal: {
					...modal,
					cursor: Math.max(0, Math.min(matches.length - 1, index === cursor ? cursor : target)),
					twin: -1,
				},
			};
		},
		empty: 'No node matches.',
	};
};
