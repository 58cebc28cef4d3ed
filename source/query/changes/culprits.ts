import type {Meaning} from '../../store/facts/errors.ts';
import type {Reason, Surprise} from '../../store/facts/plans.ts';
import type {Run} from '../../store/facts/run.ts';
import {groupBy} from '../../store/groups.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {verdictOf} from '../verdict/verdict.ts';
import {UpstreamChanges} from './causes/causes.ts';
import {InstanceIndexes} from './causes/pairing.ts';
import {providersOf, referencesOf, upstreamFinder} from './causes/upstream.ts';
import {type Change, reasonOf} from './change.ts';
import {type Difference, differencesAt} from './evidence/reasons.ts';
import {changesAt, planOf} from './plan.ts';

/** What lies behind an error that is not the failed resource's own doing. It is always inferred. */
export type Culprit =
	/** What it depends on came back from its apply unlike what was planned. */
	| {kind: 'inconsistent dependency'; surprises: Surprise[]}
	/** Its replacement is created while the old object still has the name. */
	| {kind: 'creates first'; change: Change; inherited: Reason | undefined}
	/** Its provider is configured from something whose values are not known yet. */
	| {kind: 'unknown provider settings'; provider: Node; change: Change; line: number};

type Failed = {node: Node | undefined; meanings: readonly Meaning[]; line: number};

const mostSurprises = 3;

export function culpritOf(trace: Trace, run: Run, {node, meanings, line}: Failed): Culprit | undefined {
	if (!node) return undefined;
	if (meanings.includes('inconsistent plan')) {
		const surprises = surpriseFinder(trace, run)(node).filter(surprise => surprise.line < line);
		return surprises.length > 0
			? {kind: 'inconsistent dependency', surprises: surprises.slice(0, mostSurprises)}
			: undefined;
	}
	if (meanings.includes('already exists')) {
		const change = changesAt(trace, run, node).find(({order}) => order === 'create first');
		return change && {kind: 'creates first', change, inherited: reasonOf(change, 'inherited order')};
	}
	// A provider with unknown settings falls back on its defaults, so it may also reach a server that refuses it.
	const isPlanning = line < (run.applyStart ?? Number.POSITIVE_INFINITY);
	if (meanings.includes('no connection') || (isPlanning && meanings.includes('denied')))
		return providerFinder(trace, run)(node, isPlanning);
	return undefined;
}

/**
 * Terraform tolerates a legacy provider's result that differs from its plan, and most differ in what the provider
 * computes. One is notable where an error may follow from it, or where the plan was to set that very attribute.
 */
export function notableDifferences(trace: Trace, run: Run, node: Node): Difference[] {
	return differencesAt(trace, run, node).filter(({node: own, when, attributes}) => {
		const [change] = changesAt(trace, run, own);
		if (when === 'refresh' || !change || hasInconsistentPlan(trace, run)) return true;
		return change.attributes?.some(({name, isUnknown}) => !isUnknown && attributes.includes(name));
	});
}

const hasInconsistentPlan = untilChanged((trace, run: Run) =>
	verdictOf(trace, run).failures.some(({meanings}) => meanings.includes('inconsistent plan')),
);

const surpriseFinder = untilChanged((trace, run: Run) => {
	const byBlock = groupBy(
		run.plan.surprises.filter(({attributes}) => attributes.length > 0),
		({node}) => node.address.config,
	);
	const blocksBehind = upstreamFinder(
		referencesOf(trace, planOf(trace, run)?.planner ?? run),
		block => (byBlock.has(block) ? 0 : undefined),
		({kind}) => kind !== 'resource',
	);
	const indexes = new InstanceIndexes<Surprise>(block => (byBlock.get(block) ?? []).map(each => [each.node, each]));
	return (node: Node) => blocksBehind(node.address).flatMap(upstream => indexes.find(upstream, node)?.item ?? []);
});

const providerFinder = untilChanged((trace, run: Run) => {
	const plan = planOf(trace, run);
	const upstream = plan && new UpstreamChanges(trace, plan);
	const providers = providersOf(trace, run);
	return (node: Node, isPlanning: boolean): Culprit | undefined => {
		const provider = providers.get(node.address.config);
		// By the time of the apply, what is only created or read is known.
		const cause = (provider && upstream?.of(provider))?.find(
			({change: {action}}) => action === 'replace' || (isPlanning && action !== 'update'),
		);
		return provider && cause && {kind: 'unknown provider settings', provider, change: cause.change, line: cause.line};
	};
});
