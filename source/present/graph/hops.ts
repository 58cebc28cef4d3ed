import type {Hop, Origin} from '../../query/graph/origins.ts';
import type {Step} from '../../store/facts/builds.ts';
import {type EdgeCause, shortStepName} from '../../terraform/transformers.ts';
import {accent, dim, linked, nameSpans, type Row, row} from '../row.ts';
import {type Figure, figureOf} from './figure.ts';

const reasons: Record<EdgeCause, string> = {
	reference: 'a reference or depends_on',
	provider: 'needs its provider',
	provisioner: 'needs its provisioner',
	module: 'module expansion',
	'destroy order': 'destroy order: dependents go first, and old objects before new ones',
	create_before_destroy: 'create_before_destroy: the new object comes before the old one goes',
	instance: 'an instance waits for its resource to expand',
	close: 'closing waits for all other work',
	ordering: "Terraform's own ordering",
};

export const reasonOf = ({cause}: Hop) => (cause ? reasons[cause] : 'reason unknown');

export function originWords({addedBy, isInferred, line}: Origin): string {
	return addedBy
		? `added by ${shortStepName(addedBy)}${isInferred ? ' (inferred)' : ''}, line ${line}`
		: `step unknown, first seen on line ${line}`;
}

/** A path from top to bottom. In a cycle, the hops that the user can cut are starred. */
export function hopRows(hops: readonly Hop[], step: Step, isCycle = false): Row[] {
	const isCuttable = (hop: Hop) => isCycle && hop.cause === 'reference';
	return [
		...hops.slice(0, 1).map(({from}) => linked({node: from, step}, nameSpans(from.name, 'bold'))),
		...hops.flatMap(hop => [
			linked(
				{line: hop.line},
				isCuttable(hop) ? accent('★ ↓ ') : dim('  ↓ '),
				reasonOf(hop),
				dim(` · ${originWords(hop)}${hop.isDropped ? ' · dropped by reduction' : ''}`),
			),
			linked({node: hop.to, step}, nameSpans(hop.to.name, 'bold')),
		]),
		...(isCycle
			? [
					row(
						hops.some(isCuttable)
							? accent('★ Your configuration makes these hops; remove one to break the loop.')
							: dim('No hop here comes straight from a reference.'),
					),
				]
			: []),
	];
}

export function hopJson(hop: Hop) {
	const {from, to, addedBy, isInferred, line, cause} = hop;
	return {from, to, addedBy, inferred: isInferred, line, cause, reason: reasonOf(hop), dropped: hop.isDropped};
}

export function hopFigure(title: string, hops: readonly Hop[]): Figure {
	return figureOf(
		title,
		[],
		hops.map(({from, to, cause}) => ({from, to, label: cause})),
	);
}
