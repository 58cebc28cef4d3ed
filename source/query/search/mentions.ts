import type {Step} from '../../store/facts/builds.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {namesIn, parseAddress} from '../../terraform/address.ts';
import {lastGraphStep} from '../graph/graphs.ts';
import {searchIndexOf} from './search.ts';

/** The first node that a line names, and the graph that Terraform was building or walking there. */
export function nodeNamedOn(trace: Trace, line: number): {node?: Node; step?: Step} {
	const {content, unit} = trace.text.entry(line);
	const text = content.slice(0, 4096);
	const names = [...namesIn(text.replace(/\\(["\\])/g, '$1')), ...namesIn(text)].map(name =>
		name.replace(/^root\./, ''),
	);
	const node = names.flatMap(
		name => trace.store.nodes.find(name) ?? searchIndexOf(trace).groupOf(parseAddress(name).config)?.nodes[0] ?? [],
	)[0];
	const run = trace.store.runs.findLast(each => each.start.line <= line && (unit === undefined || each.unit === unit));
	const build = run?.builds.findLast(each => !each.parent && each.line <= line);
	return node ? {node, step: build && lastGraphStep(build)} : {};
}
