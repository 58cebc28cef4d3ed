import type {Diagnostic} from '../../store/facts/errors.ts';
import {groupBy} from '../../store/groups.ts';
import type {Node} from '../../store/node.ts';
import {type Failure, firstLine} from './finding.ts';

export type Pairing = {
	failure: Failure;
	/** Another diagnostic has the failure already: the node had several errors with one summary, which its log lines do not tell apart. */
	isFurther: boolean;
	/** It would fit another node's failure as well, and their diagnostics differ. */
	isGuess: boolean;
};

/** A diagnostic that nothing fits exactly is compared with this many failures, so that thousands of them stay cheap. */
const mostCompared = 500;

const fileIn = (location: string | undefined) => location?.slice(0, location.lastIndexOf(':'));
const placeOf = ({summary, address, block, location}: Diagnostic) =>
	[summary, address, block, fileIn(location)].join('\n');

/**
 * Finds the failure that each diagnostic reports: by the address that it names, else by its block and file, else by its summary
 * alone. Each kind of evidence is used up before a weaker one. `locate` tells where a resource is declared.
 */
export function pairDiagnostics(
	diagnostics: readonly Diagnostic[],
	failures: readonly Failure[],
	locate: (node: Node) => string | undefined,
): Map<Diagnostic, Pairing> {
	const pairings = new Map<Diagnostic, Pairing>();
	const free = new Set(failures);
	const byAddress = groupBy(failures, ({node}) => node?.address.instance);
	const bySummary = new Map(
		Array.from(
			groupBy(failures, ({message}) => message),
			([message, same]) => [message, new Set(same)],
		),
	);
	const alike = ({summary}: Diagnostic) => bySummary.get(firstLine(summary)) ?? free;
	const unpaired = () => diagnostics.filter(diagnostic => !pairings.has(diagnostic));

	/** Returns those that it paired. */
	function pair(
		candidatesFor: (diagnostic: Diagnostic) => Iterable<Failure>,
		fits = (_: Diagnostic, __: Node) => true,
	): Diagnostic[] {
		return unpaired().filter(diagnostic => {
			const summary = firstLine(diagnostic.summary);
			const failure = firstOf(
				candidatesFor(diagnostic),
				each => free.has(each) && overlap(each.message, summary) && (!each.node || fits(diagnostic, each.node)),
			);
			if (!failure) return false;
			free.delete(failure);
			bySummary.get(failure.message)!.delete(failure);
			pairings.set(diagnostic, {failure, isFurther: false, isGuess: false});
			return true;
		});
	}

	function markGuesses(groups: Map<string, Diagnostic[]>): void {
		for (const group of groups.values()) {
			const varies = (partOf: (diagnostic: Diagnostic) => unknown) => new Set(group.map(partOf)).size > 1;
			if (
				!varies(each => pairings.get(each)!.failure.node) ||
				!varies(({location, detail}) => `${location}\n${detail}`)
			)
				continue;
			for (const each of group) pairings.get(each)!.isGuess = true;
		}
	}

	pair(({address}) => (address === undefined ? [] : (byAddress.get(address) ?? [])));
	const byBlock = pair(alike, (diagnostic, node) => isInBlock(diagnostic, node, locate));
	markGuesses(groupBy(byBlock, placeOf));
	const byPlace = new Map(Array.from(pairings, ([diagnostic, pairing]) => [placeOf(diagnostic), pairing]));
	for (const diagnostic of unpaired()) {
		const first = (diagnostic.address ?? diagnostic.block) && byPlace.get(placeOf(diagnostic));
		if (first) pairings.set(diagnostic, {...first, isFurther: true});
	}
	const bySummaryAlone = pair(diagnostic => (diagnostic.address === undefined ? alike(diagnostic) : []));
	markGuesses(groupBy(bySummaryAlone, ({summary}) => summary));
	return pairings;
}

const overlap = (message: string, summary: string) =>
	message !== '' && (message.includes(summary) || summary.includes(message));

function isInBlock(
	{address, block, location}: Diagnostic,
	node: Node,
	locate: (node: Node) => string | undefined,
): boolean {
	const {config, instance} = node.address;
	if (block === undefined || !`.${config}.`.includes(`.${block}.`)) return false;
	if (address !== undefined) return instance === config || instance === address;
	// Many modules call their resource `this`.
	const declared = location && fileIn(locate(node));
	return !declared || declared === fileIn(location);
}

function firstOf(failures: Iterable<Failure>, fits: (failure: Failure) => boolean): Failure | undefined {
	let compared = 0;
	for (const failure of failures) {
		if (fits(failure)) return failure;
		if (++compared === mostCompared) break;
	}
	return undefined;
}
