import {Bytes} from '../../log/bytes.ts';
import type {Entry} from '../../log/entry.ts';
import type {LogText} from '../../log/log-text.ts';
import type {Reason, ReasonKind} from '../../store/facts/plans.ts';
import {addTo} from '../../store/groups.ts';
import type {Node} from '../../store/node.ts';
import {isNodeName, namesIn, parseAddress} from '../../terraform/address.ts';
import {isPlanning} from '../../terraform/graph-kinds.ts';
import type {Context} from '../context.ts';
import {quotedStrings} from '../go-text.ts';
import {type Rules, restOf} from '../rules.ts';

const triggered = /^(.+) due to change in (.+)$/;
const inherits = /" (?:has CBD descend[ae]nt|depends on CBD destroy node) "/;
/** Ends the line of each node that inherits no order, which nearly all are. */
const skipping = Bytes.of(', so skipping');
const orphanKey = /(?:^|: )adding (.+) as \S+Orphan$/;
const unknownArguments = /^(.+) configuration not fully known yet/;
const dependencyChanges = /^(.+) configuration is fully known, (?:at least one dependency|but we're forcing)/;
const noRefresh = Bytes.of(': no state, so not refreshing');
const dependsOn = ' depends on [';

export function addReason({run, store}: Context, address: string, reason: Reason): void {
	addTo(run.plan.reasons, store.nodes.intern(address), reason);
}

/** Rules for the lines that say why a change is planned. */
export function reasonRules(context: Context): Rules {
	const {run, store} = context;

	/** The first pattern that fits gives the address, and so the reason. */
	const naming =
		(...forms: [RegExp, ReasonKind][]) =>
		(entry: Entry, rest: number) => {
			const text = restOf(entry, rest);
			for (const [pattern, kind] of forms) {
				const address = pattern.exec(text)?.[1];
				if (address) return addReason(context, address, {kind, line: entry.line});
			}
		};
	const putOff = naming([unknownArguments, 'unknown arguments'], [dependencyChanges, 'dependency changes']);

	function onTriggered(entry: Entry, rest: number): void {
		const [, address, trigger] = triggered.exec(restOf(entry, rest)) ?? [];
		if (!address || !trigger) return;
		addReason(context, address, {kind: 'triggered', line: entry.line, other: store.nodes.intern(trigger)});
	}

	function onForcedOrder(entry: Entry, rest: number): void {
		if (entry.endsWith(skipping)) return;
		const text = restOf(entry, rest - 1);
		if (!inherits.test(text)) return;
		const [own, other] = quotedStrings(text).map(name => parseAddress(name).config);
		// In an apply graph, a resource's descendant can be its own instance.
		if (!own || !other || own === other) return;
		addReason(context, own, {kind: 'inherited order', line: entry.line, other: store.nodes.intern(other)});
	}

	function isRefreshing(): boolean {
		const kind = run.walks.at(-1)?.kind;
		return kind !== undefined && (isPlanning(kind) || kind === 'refresh');
	}

	const isNew = (node: Node) => run.plan.reasons.get(node)?.some(({kind}) => kind === 'new') ?? false;

	/** For a line that ends in the address. */
	function onNoState(entry: Entry, rest: number, end = entry.end): void {
		if (!isRefreshing()) return;
		const known = store.nodes.findAt(entry.bytes, rest, end);
		if (!known && !isNodeName(entry.bytes.text(rest, end))) return;
		const node = known ?? store.nodes.internAt(entry.bytes, rest, end);
		if (!isNew(node)) addTo(run.plan.reasons, node, {kind: 'new', line: entry.line});
	}

	/** An object that leaves the state while it is refreshed is gone. An action of `create` confirms it. */
	function onStateRemoved(entry: Entry, rest: number): void {
		if (isRefreshing() && !isNew(store.nodes.internAt(entry.bytes, rest, entry.end)))
			addReason(context, restOf(entry, rest), {kind: 'deleted outside', line: entry.line, isInferred: true});
	}

	function onDataDependencies(entry: Entry, rest: number): void {
		const end = entry.bytes.indexOf(' ', rest);
		if (end > rest && end < entry.end)
			run.plan.dataDependencyLines.set(store.nodes.internAt(entry.bytes, rest, end), entry.line);
	}

	return {
		'ReplaceTriggeredBy forcing replacement of ': onTriggered,
		'ForcedCBDTransformer: "': onForcedOrder,
		'planDataSource: ': putOff,
		'EvalReadData: ': putOff,
		'EvalReadDataPlan: ': putOff,
		'evalReadDataPlan: ': putOff,
		'OrphanResourceInstanceTransformer: adding single-instance orphan node for ': naming([/(.+)/, 'block removed']),
		'OrphanResourceInstanceCountTransformer: ': naming([orphanKey, 'key removed']),
		'OrphanResourceCount(': naming([orphanKey, 'key removed']),
		'refresh: ': (entry, rest) => {
			if (entry.endsWith(noRefresh)) onNoState(entry, rest, entry.end - noRefresh.length);
		},
		'readResourceInstanceState: no state present for ': onNoState,
		'ReadResourceInstanceState: no state present for ': onNoState,
		'EvalReadState: no state present for ': onNoState,
		'NodeAbstractResourceInstance.writeResourceInstanceState: removing state object for ': onStateRemoved,
		'NodeAbstractResouceInstance.writeResourceInstanceState: removing state object for ': onStateRemoved,
		'writeResourceInstanceState: removing state object for ': onStateRemoved,
		'EvalWriteState: removing state object for ': onStateRemoved,
		'attachDataDependenciesTransformer: ': onDataDependencies,
		'attachResourceDependsOnTransformer: ': onDataDependencies,
	};
}

/** The blocks on one of `PlanFacts.dataDependencyLines`. */
export function readDataDependencies(line: number, text: LogText): string[] {
	const {content} = text.entry(line);
	const listAt = content.indexOf(dependsOn);
	return listAt === -1 ? [] : namesIn(content.slice(listAt + dependsOn.length));
}
