import {Bytes} from '../../log/bytes.ts';
import type {Entry} from '../../log/entry.ts';
import type {Visit, Walk} from '../../store/facts/walks.ts';
import type {Node, NodeTable} from '../../store/node.ts';
import {fromOldId} from '../../terraform/address.ts';
import type {Context} from '../context.ts';
import {type RuleSets, type Rules, restOf} from '../rules.ts';
import type {ErrorParser} from './errors.ts';
import type {WalkParser} from './walks.ts';

const oldEvent = /^vertex '?root\.(.{1,4096}?)'?: (walking|expanding\/walking dynamic subgraph)$/;
const deepestModule = 30;
const pathBeforeModule = /^(?!module\.)(?:[\w-]{1,200}\.){1,30}?(?=module\.)/;
const evalTree = /^\] (Entering|Exiting) eval tree: (.+)/s;
const walkNames = ['Input', 'Validate', 'Refresh', 'Plan', 'PlanDestroy', 'Apply', 'Destroy', 'Import', 'Eval'];
const evalTreePrefixes = walkNames.map(name => `[walk${name}`);
const evaluating = Bytes.of(': evaluating');

/** Rules for the lines that show visits through Terraform 0.11, where a visit is open only while it evaluates. */
export function oldWalkRules(context: Context, walks: WalkParser, errors: ErrorParser): RuleSets {
	const {nodes} = context.store;
	let latest = {walk: undefined as Walk | undefined, visits: new Map<Node, Visit>()};

	/** The latest visit of each name in the current walk. */
	function latestVisits(): Map<Node, Visit> {
		if (latest.walk !== walks.current) latest = {walk: walks.current, visits: new Map()};
		return latest.visits;
	}

	function onVertex(entry: Entry): void {
		if (context.isInShadowWalk || entry.endsWith(evaluating)) return;
		const [, path, event] = oldEvent.exec(entry.content) ?? [];
		if (path === undefined) return;
		const name = withoutGraphPath(path, nodes);
		if (name === 'root' || name.endsWith('.root')) {
			walks.walkAt(entry).lastRootLine = entry.line;
		} else if (event === 'walking') {
			const visit = walks.visit(nodes.intern(name), entry);
			visit.endLine = entry.line;
			visit.isInstance = visit.node.address.isResource;
			latestVisits().set(visit.node, visit);
		} else {
			const visit = latestVisits().get(nodes.intern(name));
			if (visit) Object.assign(visit, {expandLine: entry.line, isInstance: false});
		}
	}

	function onEvalTree(entry: Entry, rest: number): void {
		const [, event, name] = evalTree.exec(restOf(entry, rest)) ?? [];
		if (name === undefined || context.isInShadowWalk) return;
		const node = nodes.intern(name);
		const visit = latestVisits().get(node);
		if (event === 'Exiting') {
			errors.onEvalEnd(node);
			if (visit) walks.closeVisit(node, entry);
		} else if (visit && visit.endLine !== 0) {
			walks.openVisit(visit, entry);
		}
	}

	/** The id has no module path, so it names a visit only where one alone fits. */
	function onApply(entry: Entry, rest: number): void {
		const message = restOf(entry, rest);
		if (!message.endsWith(': executing Apply')) return;
		const id = fromOldId(message.slice(0, message.lastIndexOf(':')));
		const fitting = walks.open.filter(({node, work}) => {
			const {instance} = node.address;
			return work === undefined && (instance === id || instance.endsWith(`.${id}`));
		});
		if (fitting.length === 1) walks.work.noteSlot(fitting[0], entry);
	}

	const shadow = (isOn: boolean) => () => {
		context.isInShadowWalk = isOn;
	};
	const rules: Rules = {
		'Starting shadow graph walk: ': shadow(true),
		'Shadow graph ': shadow(false),
		'vertex ': onVertex,
		'apply: ': onApply,
	};
	return [rules, Object.fromEntries(evalTreePrefixes.map(prefix => [prefix, onEvalTree]))];
}

/** In a module's sub-graph, the module's path stands before the name, which through 0.8 may not say its module. */
function withoutGraphPath(text: string, nodes: NodeTable): string {
	const name = text.replace(pathBeforeModule, '');
	if (nodes.find(name) || /^(?:module|data)\./.test(name)) return name;
	const parts = name.split('.', deepestModule);
	const tails = parts.map((_, index) => parts.slice(index).join('.'));
	return tails.find(tail => nodes.find(tail)) ?? name;
}
