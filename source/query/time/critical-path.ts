import type {Graph} from '../../store/graph.ts';
import type {Node} from '../../store/node.ts';
import type {Bar} from './bars.ts';

/** The bars of a graph's own nodes, in the order of the log. A visit starts after its dependencies end. */
export type TopBars = ReadonlyMap<Node, Bar>;

/** Lines order what whole-second clocks cannot. Of open visits, the oldest counts as the last to end. */
function lastLineOf({isOpen, visit, children}: Bar): number {
	if (isOpen) return Number.MAX_SAFE_INTEGER - visit.line;
	return children.reduce((line, child) => Math.max(line, child.visit.endLine), visit.endLine);
}

function lastToEnd(bars: Iterable<Bar>): Bar | undefined {
	let last: {bar: Bar; line: number} | undefined;
	for (const bar of bars) {
		const line = lastLineOf(bar);
		if (!last || line > last.line) last = {bar, line};
	}
	return last?.bar;
}

/** From the last node to end, back through each node's last dependency to end. In the order that it ran. */
export function criticalPathOf(tops: TopBars, graph: Graph): Bar[] {
	const path = new Set<Bar>();
	let last = lastToEnd(tops.values());
	while (last && !path.has(last)) {
		path.add(last);
		last = lastToEnd(graph.dependencies(last.node).flatMap(node => tops.get(node) ?? []));
	}
	return [...path].reverse().flatMap(bar => {
		const instance = lastToEnd(bar.children.filter(child => child.visit.isInstance));
		if (!instance) return [bar];
		return instance.node === bar.node ? [instance] : [bar, instance];
	});
}

export function addSlack(tops: TopBars, graph: Graph, length: number): void {
	const deadlines = new Map<Node, number>();
	for (const bar of [...tops.values()].reverse()) {
		const deadline = deadlines.get(bar.node) ?? length;
		for (const own of [bar, ...bar.children]) own.slack = Math.max(0, deadline - own.end);
		for (const node of graph.dependencies(bar.node))
			deadlines.set(node, Math.min(deadlines.get(node) ?? length, deadline - (bar.end - bar.start)));
	}
}

/** The longest chain of work alone. It is a lower bound, so time that may have been a wait is left out. */
export function lengthUnlimited(tops: TopBars, graph: Graph): number {
	const surelyWork = ({work, precision}: Bar) => (precision === 'unsplit' ? 0 : work);
	const ends = new Map<Node, number>();
	let length = 0;
	for (const bar of tops.values()) {
		const start = graph.dependencies(bar.node).reduce((latest, node) => Math.max(latest, ends.get(node) ?? 0), 0);
		const longestChild = bar.children.reduce((longest, child) => Math.max(longest, surelyWork(child)), 0);
		const end = start + surelyWork(bar) + longestChild;
		ends.set(bar.node, end);
		length = Math.max(length, end);
	}
	return length;
}
