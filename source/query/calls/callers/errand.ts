import type {HttpRequest} from '../../../store/facts/calls.ts';
import type {Run} from '../../../store/facts/run.ts';
import {addTo, groupBy} from '../../../store/groups.ts';
import {memo, untilChanged} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {type Caller, callerAmong} from './caller.ts';
import {type Interval, narrowed} from './matching.ts';
import type {WorkSpan} from './spans.ts';

/** Something that one instance did in one span: an RPC, or the requests about one object. */
export type Errand = Interval & {requests: readonly HttpRequest[]};

export type Naming = (node: Node) => string[];

/** An errand's first requests name its object, if any do. */
const mostRequestsRead = 3;
const mostCandidatesRead = 20;

/**
 * The caller of each errand, given that a span holds at most one of them. `unpaired` stands where that proves false.
 * `learnedNames` gives further words that stand for a node.
 */
export function errandCallers(
	trace: Trace,
	run: Run,
	errands: Errand[],
	holders: WorkSpan[][],
	learnedNames: Naming = () => [],
): (Caller | 'unpaired' | undefined)[] {
	const timed = narrowed(holders);
	const named = byNames(trace, errands, timed, node => [...namesOf(trace, run, node), ...learnedNames(node)]);
	const settled = named ? narrowed(named) : timed;
	return timed.map((spans, index) => {
		if (!spans) return 'unpaired';
		if (spans.length > 1) return callerAmong(settled[index] ?? spans, 'key');
		return callerAmong(spans, 'timing');
	});
}

/**
 * Settles an errand whose requests name one of its candidates best, if no other errand names that one as well.
 * Undefined if none is settled.
 */
function byNames(trace: Trace, errands: Errand[], timed: (WorkSpan[] | undefined)[], naming: Naming) {
	const claims = new Map<WorkSpan, {index: number; hits: number}[]>();
	const spacedNames = memo(
		(node: Node) => naming(node).map(spaced),
		node => [node],
	);
	const choices = errands.map((errand, index) => {
		const spans = timed[index] ?? [];
		if (spans.length < 2 || spans.length > mostCandidatesRead || errand.requests.length === 0) return undefined;
		const text = errand.requests.slice(0, mostRequestsRead).map(request => requestText(trace, request));
		const said = spaced(text.join(' '));
		const ranked = spans.map(span => {
			const hits = spacedNames(span.node).filter(name => said.includes(name)).length;
			addTo(claims, span, {index, hits});
			return {span, hits};
		});
		const [best, second] = ranked.sort((a, b) => b.hits - a.hits);
		return best && second && best.hits > second.hits ? best : undefined;
	});
	const picks = choices.map((choice, own) => {
		const rivals = choice && claims.get(choice.span)?.filter(({index, hits}) => index !== own && hits >= choice.hits);
		return rivals?.length === 0 ? choice?.span : undefined;
	});
	return picks.some(Boolean) ? picks.map((pick, index) => (pick ? [pick] : (timed[index] ?? []))) : undefined;
}

export function requestText(trace: Trace, request: HttpRequest): string {
	// An escape would otherwise run into the word after it.
	return `${trace.readUrl(request)} ${trace.readRequest(request).body}`.replace(/%[\dA-F]{2}|\\x[\da-f]{2}|\\\w/g, ' ');
}

export const wordsIn = (text: string): string[] => text.toLowerCase().match(/[a-z\d]+/g) ?? [];

/** With a space on each side, so that `includes` finds only whole words. */
const spaced = (text: string) => ` ${wordsIn(text).join(' ')} `;

const progressByNode = untilChanged((_, run: Run) => groupBy(run.console.progress, ({node}) => node.name));

/** A shorter name of a block turns up in requests by chance. */
const shortestName = 3;

/** What may stand for an instance in a request: its block's name, its string keys and the end of its id. */
function namesOf(trace: Trace, run: Run, {address: {instance, config}}: Node): string[] {
	const keys = Array.from(instance.matchAll(/\["((?:[^"\\]|\\.)*)"\]/g), ([, key = '']) => key);
	const idLine = progressByNode(trace, run)
		.get(instance)
		?.findLast(({idLine}) => idLine !== undefined)?.idLine;
	const id = idLine === undefined ? undefined : trace.readId(idLine)?.split(/[/:]/).at(-1);
	const block = config.slice(config.lastIndexOf('.') + 1);
	return [block.length < shortestName ? '' : block, ...keys, id ?? ''].filter(name => wordsIn(name).length > 0);
}
