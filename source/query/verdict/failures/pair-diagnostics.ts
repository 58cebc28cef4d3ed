import type {Diagnostic} from '../../../store/facts/errors.ts';
import {groupBy} from '../../../store/groups.ts';
import type {Node} from '../../../store/node.ts';
import {type Failure, firstLine, squashed} from './failure.ts';

export type Pairing = {
	failure: Failure;
	/** Another diagnostic has the failure already: the node had several errors with one summary. */
	isFurther: boolean;
	/** It would fit another node's failure as well, and their diagnostics differ. */
	isGuess: boolean;
};

export type Clues = {
	/** The file in which a resource is declared. */
	fileOf(node: Node): string | undefined;
	/** The instance that a diagnostic names, or whose call returned it. */
	nodeOf(diagnostic: Diagnostic): Node | undefined;
};

/** A diagnostic that nothing fits exactly is compared with this many failures, so that thousands stay cheap. */
const mostCompared = 500;

const originOf = ({summary, node, block, place}: Diagnostic) => [summary, node?.name, block, place?.file].join('\n');

/**
 * Finds the failure that each diagnostic reports: by its instance, else by its whole text, else by its block and file,
 * else by its summary alone. Each kind of evidence is used up before a weaker one.
 */
export function pairDiagnostics(
	diagnostics: readonly Diagnostic[],
	failures: readonly Failure[],
	clues: Clues,
): Map<Diagnostic, Pairing> {
	const pairings = new Map<Diagnostic, Pairing>();
	const free = new Set(failures);
	const byAddress = groupBy(failures, ({node}) => node?.address.instance);
	const byText = groupBy(failures, ({message, detail}) => detail && squashed(message + detail));
	const bySummary = new Map<string, Set<Failure>>();
	for (const [message, same] of groupBy(failures, failure => failure.message)) bySummary.set(message, new Set(same));
	const alike = ({summary}: Diagnostic) => bySummary.get(firstLine(summary)) ?? free;
	const unpaired = () => diagnostics.filter(diagnostic => !pairings.has(diagnostic));

	/** Returns those that it paired. */
	function pair(
		candidatesFor: (diagnostic: Diagnostic) => Iterable<Failure> | undefined,
		fits = (_: Diagnostic, __: Node) => true,
	): Diagnostic[] {
		return unpaired().filter(diagnostic => {
			const summary = firstLine(diagnostic.summary);
			const failure = firstOf(
				candidatesFor(diagnostic) ?? [],
				each => free.has(each) && overlap(each.message, summary) && (!each.node || fits(diagnostic, each.node)),
			);
			if (!failure) return false;
			free.delete(failure);
			bySummary.get(failure.message)?.delete(failure);
			pairings.set(diagnostic, {failure, isFurther: false, isGuess: false});
			return true;
		});
	}

	function markGuesses(groups: Map<string, Diagnostic[]>): void {
		for (const group of groups.values()) {
			const own = group.flatMap(each => pairings.get(each) ?? []);
			const nodes = new Set(own.map(({failure}) => failure.node));
			const texts = new Set(
				group.map(({place, summary, detail}) => [place?.file, place?.line, summary, detail].join()),
			);
			for (const pairing of own) pairing.isGuess = nodes.size > 1 && texts.size > 1;
		}
	}

	pair(diagnostic => {
		// Finding a call's instance takes time, and is needless where one failure alone has the summary.
		const node = alike(diagnostic).size > 1 ? clues.nodeOf(diagnostic) : diagnostic.node;
		return node && byAddress.get(node.address.instance);
	});
	pair(({node, summary}) => (node ? undefined : byText.get(squashed(summary))));
	const byBlock = pair(alike, (diagnostic, node) => isInBlock(diagnostic, node, clues));
	markGuesses(groupBy(byBlock, each => originOf({...each, summary: firstLine(each.summary)})));
	const byOrigin = new Map(Array.from(pairings, ([diagnostic, pairing]) => [originOf(diagnostic), pairing]));
	for (const diagnostic of unpaired()) {
		const first = (diagnostic.node ?? diagnostic.block) && byOrigin.get(originOf(diagnostic));
		if (first) pairings.set(diagnostic, {...first, isFurther: true});
	}
	const bySummaryAlone = pair(diagnostic => (diagnostic.node ? undefined : alike(diagnostic)));
	markGuesses(groupBy(bySummaryAlone, ({summary}) => firstLine(summary)));
	return pairings;
}

const overlap = (message: string, summary: string) =>
	message !== '' && (message.includes(summary) || summary.includes(message));

function isInBlock({node: named, block, place}: Diagnostic, node: Node, {fileOf}: Clues): boolean {
	const {config, instance} = node.address;
	if (block === undefined || !`.${config}.`.includes(`.${block}.`)) return false;
	if (named) return instance === config || instance === named.address.instance;
	// Many modules call their resource `this`.
	const declared = place && fileOf(node);
	return !declared || declared === place?.file;
}

function firstOf(failures: Iterable<Failure>, fits: (failure: Failure) => boolean): Failure | undefined {
	let compared = 0;
	for (const failure of failures) {
		if (fits(failure)) return failure;
		if (++compared === mostCompared) break;
	}
	return undefined;
}
