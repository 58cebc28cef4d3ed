import type {Build} from '../../../store/facts/builds.ts';
import type {Run} from '../../../store/facts/run.ts';
import {addTo} from '../../../store/groups.ts';
import {memo} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {type Address, isDestroying} from '../../../terraform/address.ts';
import {claimsOf} from '../../graph/graphs.ts';

/** `to` is a block, or a variable, local or output that hands values on. */
type Reference = {to: Address; line: number};

/** What each block's expressions and `depends_on` name, by its address without keys. */
export type References = Map<string, Reference[]>;

/** A resource block whose values reach another block. */
export type Upstream = {
	block: string;
	/** How many module calls enclose the whole way. Within those, a value stays in its own module instance. */
	sharedDepth: number;
	hops: number;
	/** The line that reports the first reference on the way. */
	line: number;
};

/** A local can gather thousands of resources for thousands of others, so each keeps only its best few. */
const mostKept = 12;

/** The graph in which a run planned, or for a saved plan the one that it applied. It does not have to be dumped. */
export function referringBuild({builds}: Run): Build | undefined {
	const noted = builds.filter(({parent, noteLines}) => !parent && noteLines);
	return noted.findLast(({kind}) => kind === 'plan') ?? noted.at(-1);
}

export function referencesOf(trace: Trace, run: Run): References {
	const build = referringBuild(run);
	return build ? referencesIn(trace, build) : new Map();
}

/** The provider configuration that serves each block. */
export function providersOf(trace: Trace, run: Run): Map<string, Node> {
	const build = referringBuild(run);
	const claims = build ? [...claimsOf(trace, build).values()] : [];
	return new Map(claims.filter(({cause}) => cause === 'provider').map(({from, to}) => [from.address.config, to]));
}

const referencesIn = memo(
	(trace: Trace, build: Build): References => {
		const references: References = new Map();
		const seen = new Set<string>();
		for (const {from, to, line, cause} of claimsOf(trace, build).values()) {
			const [own, other] = [from.address, to.address];
			// A reference to a module lists its outputs too, and those are what carry values.
			const carries = cause === 'reference' && other.kind !== 'module' && own.role !== 'validation';
			const pair = `${own.config} ${other.config}`;
			if (!carries || isDestroying(own.role) || own.config === other.config || seen.has(pair)) continue;
			seen.add(pair);
			addTo(references, own.config, {to: other, line});
		}
		return references;
	},
	(_, build) => [build, build.noteLines?.length],
);

export const depthOf = ({module}: Pick<Address, 'module'>) => (module === '' ? 0 : module.split('.').length / 2);

/**
 * Finds the nearest resource blocks behind a block, through variables, locals and outputs. `rankOf` is undefined for
 * a block of no interest, and lowest for the best. Each node is settled once, so all the answers together are linear.
 */
export function upstreamFinder(
	references: References,
	rankOf: (block: string) => number | undefined,
	handsOn: (address: Address) => boolean = ({isResource}) => !isResource,
): (address: Address) => Upstream[] {
	const settled = new Map<string, Upstream[]>();
	const entered = new Set<string>();

	function gather(address: Address): Upstream[] {
		const depth = depthOf(address);
		const nearest = new Map<string, Upstream>();
		for (const {to, line} of references.get(address.config) ?? []) {
			const found = handsOn(to) ? settled.get(to.config) : [{block: to.config, sharedDepth: depthOf(to), hops: 0}];
			for (const {block, sharedDepth, hops} of found ?? []) {
				if (rankOf(block) === undefined || (nearest.get(block)?.hops ?? Number.POSITIVE_INFINITY) <= hops + 1) continue;
				nearest.set(block, {block, sharedDepth: Math.min(depth, sharedDepth), hops: hops + 1, line});
			}
		}
		return [...nearest.values()]
			.sort((a, b) => (rankOf(a.block) ?? 0) - (rankOf(b.block) ?? 0) || a.hops - b.hops)
			.slice(0, mostKept);
	}

	return start => {
		const stack = [start];
		for (let address = stack.at(-1); address; address = stack.at(-1)) {
			const {config} = address;
			if (entered.has(config)) {
				if (!settled.has(config)) settled.set(config, gather(address));
				stack.pop();
				continue;
			}
			entered.add(config);
			for (const {to} of references.get(config) ?? []) if (handsOn(to) && !entered.has(to.config)) stack.push(to);
		}
		return settled.get(start.config) ?? [];
	};
}
