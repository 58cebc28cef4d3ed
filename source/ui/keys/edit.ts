import {tell} from '../../present/verdict/findings/index.ts';
import {placesOf} from '../../query/graph/graphs.ts';
import {verdictOf} from '../../query/verdict/verdict.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {selectedLink} from '../layout.ts';
import type {Source} from '../running/editor.ts';
import {say, type Transition} from '../state.ts';
import {runInView} from '../views/index.ts';

/** Opens the block of the row's node, or else the place that the row's error points to. */
export const openEditor: Transition = (state, world) => {
	const run = runInView(state, world);
	const link = selectedLink(state, world);
	const node = link.node ?? (state.view === 'Graph' ? state.node : undefined);
	const source = run && sourceOf(world.trace, run, node, link.line);
	if (source) return {...state, effect: {kind: 'edit', source}};
	return say(
		state,
		node ? `The log does not say where ${node.address.config} is declared.` : 'Select a resource first.',
	);
};

function sourceOf(trace: Trace, run: Run, node: Node | undefined, line: number | undefined): Source | undefined {
	const config = node?.address.config;
	const own = verdictOf(trace, run).findings.filter(each =>
		node ? each.nodes.some(({address}) => address.config === config) : each.line === line,
	);
	const place = placesOf(trace, run).get(config ?? '') ?? own.flatMap(each => tell(each, run, node).place ?? [])[0];
	return place && {...place, folders: foldersOf(run)};
}

/** Where the run's own folder may be, seen from here. */
function foldersOf({unit, args}: Run): string[] {
	const chdir = args.find(arg => arg.startsWith('-chdir='))?.slice('-chdir='.length);
	return [unit, chdir, '.'].filter(folder => folder !== undefined);
}
