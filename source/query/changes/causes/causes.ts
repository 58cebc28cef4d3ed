import type {Action} from '../../../store/facts/plans.ts';
import {groupBy} from '../../../store/groups.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {parseAddress} from '../../../terraform/address.ts';
import {type Change, drivingAttributes, reasonOf} from '../change.ts';
import type {Plan} from '../plan.ts';
import {InstanceIndexes, scopeOf} from './pairing.ts';
import {depthOf, referencesOf, type Upstream, upstreamFinder} from './upstream.ts';

export type Cause = {
	change: Change;
	/** The line that names it, or else the one that reports the reference. */
	line: number;
	isInferred: boolean;
	/** How many changed instances of its block fit equally well. The first of them stands for all. */
	among: number;
};

/** Of the blocks that put a data source off, only so many are tried for each of its instances. */
const mostListed = 12;

/** The actions that give their dependents new values, the likeliest cause first. */
const spreading: readonly Action[] = ['replace', 'read', 'create', 'update'];

function rankOf(change: Change | undefined): number | undefined {
	const rank = change && !change.deposed ? spreading.indexOf(change.action) : -1;
	return rank === -1 ? undefined : rank;
}

/** Whether a change to something that `effect` refers to would account for it. */
function explains(cause: Change, effect: Change): boolean {
	if (effect.action === 'read') return true;
	const driving = drivingAttributes(effect);
	const needsUnknown = driving.some(({isUnknown}) => isUnknown);
	// An update keeps an object's identity, so it counts only where the console shows an unknown value on both sides.
	if (cause.action === 'update') return needsUnknown && (cause.attributes ?? []).some(({isUnknown}) => isUnknown);
	if (needsUnknown || driving.length === 0) return true;
	// The effect's new values are known, so they can only come from a cause that has some.
	return cause.action !== 'read' && (cause.attributes?.some(({isUnknown}) => !isUnknown) ?? true);
}

const hasOwnReason = (change: Change) =>
	!['replace', 'update', 'read'].includes(change.action) ||
	change.reasons.some(({kind}) => kind === 'requested' || kind === 'tainted' || kind === 'check');

/** Whether finding a plan's causes will read its references. */
export const mayHaveCauses = ({changes}: Plan) => !changes.every(hasOwnReason);

/** Finds the changes in what a node refers to: in its own module instance, and the likeliest first. */
export class UpstreamChanges {
	readonly #plan: Plan;
	readonly #blocksBehind: ReturnType<typeof upstreamFinder>;
	readonly #changed: Map<string, Change[]>;
	readonly #unchanged: Map<string, Node[]>;
	readonly #indexes = new InstanceIndexes<Change>(block => [
		...(this.#changed.get(block) ?? []).map(change => [change.node, change] as const),
		...(this.#unchanged.get(block) ?? []).map(node => [node, undefined] as const),
	]);
	readonly #scopesWithUnchanged = new Map<string, Set<string>>();

	constructor(trace: Trace, plan: Plan) {
		const spreaders = plan.changes.filter(change => rankOf(change) !== undefined);
		const untouched = plan.changes.filter(({action}) => action === 'none').map(({node}) => node);
		spreaders.sort((a, b) => (rankOf(a) ?? 0) - (rankOf(b) ?? 0));
		this.#plan = plan;
		this.#changed = groupBy(spreaders, ({node}) => node.address.config);
		this.#unchanged = groupBy([...plan.unchanged, ...untouched], ({address}) => address.config);
		const references = referencesOf(trace, plan.planner);
		this.#blocksBehind = upstreamFinder(references, block => rankOf(this.#changed.get(block)?.[0]));
	}

	/** `blocks` stands in for those that the node refers to. */
	of(node: Node, blocks: readonly Upstream[] = this.#blocksBehind(node.address)): Cause[] {
		const found = blocks.flatMap(upstream => {
			const match = this.#indexes.find(upstream, node);
			// If it took every instance of the other block, its own siblings would all change too.
			if (!match || (match.isAgainstKey && this.#hasUnchangedSibling(node, upstream.sharedDepth))) return [];
			return {...upstream, change: match.item, isSure: match.isSure, among: match.among};
		});
		// Of two causes, the one that was planned later may itself follow from the other, and so is nearer.
		const isWalked = this.#plan.source === 'plan walk';
		found.sort(
			(a, b) =>
				Number(a.change.action === 'update') - Number(b.change.action === 'update') ||
				Number(b.isSure) - Number(a.isSure) ||
				Number(a.change.action === 'create') - Number(b.change.action === 'create') ||
				a.hops - b.hops ||
				(isWalked ? b.change.line - a.change.line : Number(a.block > b.block) - Number(a.block < b.block)),
		);
		return found.map(({change, line, among}) => ({change, line, among, isInferred: true}));
	}

	#hasUnchangedSibling(node: Node, depth: number): boolean {
		const {config} = node.address;
		const name = `${depth} ${config}`;
		const scopes =
			this.#scopesWithUnchanged.get(name) ?? new Set(this.#unchanged.get(config)?.map(each => scopeOf(each, depth)));
		this.#scopesWithUnchanged.set(name, scopes);
		return scopes.has(scopeOf(node, depth));
	}
}

/** The nearest upstream change that explains each change, where there is one. */
export function causesIn(trace: Trace, plan: Plan): Map<Change, Cause> {
	const causes = new Map<Change, Cause>();
	const effects = plan.changes.filter(change => !hasOwnReason(change));
	if (effects.length === 0) return causes;
	const upstream = new UpstreamChanges(trace, plan);
	const dependenciesOf = dataDependencyFinder(trace, plan);

	function causeOf(effect: Change): Cause | undefined {
		const {node} = effect;
		const trigger = reasonOf(effect, 'triggered');
		if (trigger?.other) {
			const change = plan.byAddress.get(triggerAddress(node, trigger.other))?.[0];
			if (change) return {change, line: trigger.line, isInferred: false, among: 1};
		}
		const listed = reasonOf(effect, 'dependency changes') ? dependenciesOf(node) : [];
		const [first, second] = listed.length > 0 ? upstream.of(node, listed) : [];
		if (first) return {...first, isInferred: second !== undefined};
		return upstream.of(node).find(({change}) => trigger !== undefined || explains(change, effect));
	}

	for (const effect of effects) {
		const cause = causeOf(effect);
		if (cause && cause.change !== effect) causes.set(effect, cause);
	}
	return causes;
}

/** A trigger is named as it is written, within its module, and may go on to an attribute. */
function triggerAddress(node: Node, trigger: Node): string {
	const resource = /^(?:data\.)?[\w-]+\.[^.[]+(?:\[(?:\d+|".*")\])?/.exec(trigger.name)?.[0] ?? trigger.name;
	const module = scopeOf(node, depthOf(node.address));
	return module ? `${module}.${resource}` : resource;
}

/** The changed blocks among those that Terraform lists as able to put a data source off. */
function dataDependencyFinder(trace: Trace, {planner, byAddress}: Plan): (node: Node) => Upstream[] {
	const known = new Map<string, Upstream[]>();
	return ({address}) => {
		const block = trace.store.nodes.find(address.config);
		const line = block && planner.plan.dataDependencyLines.get(block);
		if (line === undefined) return [];
		const upstream =
			known.get(address.config) ??
			[...new Set(trace.readDataDependencies(line))]
				.sort()
				.filter(name => byAddress.has(name))
				.slice(0, mostListed)
				.map(name => ({
					block: name,
					sharedDepth: commonDepth(address.module, parseAddress(name).module),
					hops: 1,
					line,
				}));
		known.set(address.config, upstream);
		return upstream;
	};
}

function commonDepth(first: string, second: string): number {
	const [own, other] = [first.split('.'), second.split('.')];
	const differs = own.findIndex((part, index) => part !== other[index]);
	return Math.floor((differs === -1 ? own.length : differs) / 2);
}
