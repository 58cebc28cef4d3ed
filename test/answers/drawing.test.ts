import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {emphasesOf, laneSpans} from '../../source/present/graph/lanes.ts';
import {stateMarks} from '../../source/present/words.ts';
import {type Layout, layOut} from '../../source/query/drawing/lanes.ts';
import {splitLoops, withoutImplied} from '../../source/query/drawing/order.ts';
import {textOf} from '../../source/terminal/cells.ts';
import {text} from '../helpers/cli.ts';
import {fixturePath} from '../helpers/logs.ts';
import {graphLog, line} from './synthetic.ts';

/** Graphs in which item 0 leads to every other. */
const graphs = (mayLoop: boolean) =>
	fc.integer({min: 1, max: 24}).chain(size => {
		const item = fc.nat(size - 1);
		const parts = fc.tuple(
			fc.array(fc.nat(), {minLength: size, maxLength: size}),
			fc.array(fc.tuple(item, item), {maxLength: 40}),
		);
		return parts.map(([parents, extra]) => {
			const edges = Array.from({length: size}, () => new Set<number>());
			for (const [child, parent] of parents.entries()) if (child > 0) edges[parent % child]?.add(child);
			for (const [from, to] of extra) if (mayLoop || from < to) edges[from]?.add(to);
			return edges.map(targets => [...targets]);
		});
	});

const pairsOf = (edges: number[][]) => edges.flatMap((targets, from) => targets.map(to => `${from}>${to}`)).sort();

/** Reads edges from the characters alone, as a person would. */
function read(picture: string[], itemOn: (row: number) => number): string[] {
	const lanes = new Map<number, {feeders: number[]; top?: number}>();
	const edges: string[] = [];
	for (const [row, cells] of picture.entries()) {
		const item = itemOn(row);
		const own = cells.search(/[◆◇#=]/);
		const branch = (at: number) => edges.push(...(lanes.get(at)?.feeders ?? []).map(from => `${from}>${item}`));
		branch(own);
		lanes.delete(own);
		for (let at = 0; at < cells.length; at += 2) {
			const [glyph, lane] = [cells.charAt(at), lanes.get(at)];
			if (at === own) continue;
			expect(/[│|├┼┤+╰┴╯`']/.test(glyph), `a lane breaks in column ${at}`).toBe(lane !== undefined);
			if (/[╭┬╮.]/.test(glyph)) lanes.set(at, {feeders: [], top: item});
			if (!lane || /[│|]/.test(glyph)) continue;
			expect(cells.slice(Math.min(at, own), Math.max(at, own))).not.toContain(' ');
			if (!/[◀▶<>]/.test(cells.charAt(at < own ? at + 1 : at - 1))) branch(at);
			else if (lane.top === undefined) lane.feeders.push(item);
			else edges.push(`${item}>${lane.top}`);
			if (/[╰┴╯`']/.test(glyph)) lanes.delete(at);
		}
		if (/[◆#]/.test(cells.charAt(own))) lanes.set(own, {feeders: [item]});
	}
	expect([...lanes]).toEqual([]);
	return edges;
}

describe('lanes', () => {
	it('spell exactly the edges, but for those that are folded and named', () => {
		const check = (edges: number[][], mostLanes: number, isAscii: boolean) => {
			const layout = layOut(splitLoops(edges), mostLanes);
			const rows = layout.rowsTo(edges.length - 1);
			const emphases = emphasesOf({layout, emphasisOf: () => undefined});
			const picture = rows.map(row => textOf(laneSpans(row, layout.columns(), emphases, isAscii)));
			const folded = rows.flatMap(({item, foldedFrom}) => foldedFrom.map(from => `${from}>${item}`));
			expect(rows.map(({item}) => item).sort((a, b) => a - b)).toEqual([...edges.keys()]);
			expect([...read(picture, row => rows[row]?.item ?? -1), ...folded].sort()).toEqual(pairsOf(edges));
			if (mostLanes === 60) expect(folded.filter(edge => !/^(\d+)>\1$/.test(edge))).toEqual([]);
		};
		fc.assert(fc.property(fc.oneof(graphs(false), graphs(true)), fc.constantFrom(1, 2, 4, 60), fc.boolean(), check), {
			numRuns: 500,
		});
	});

	it('are laid out only as far as they are asked for, and the same either way', () => {
		const size = 3000;
		const edges = Array.from({length: size}, (_, item) => [2 * item + 1, 2 * item + 2].filter(next => next < size));
		const [gradual, atOnce] = [layOut(splitLoops(edges), 8), layOut(splitLoops(edges), 8)];
		expect(gradual.rowsTo(0).length).toBeLessThan(size);
		for (const index of [1500, 20, size - 1]) expect(gradual.rowsTo(index)[index]?.index).toBe(index);
		const placesIn = ({rowsTo}: Layout) => rowsTo(size - 1).map(({item, column}) => `${item} ${column}`);
		expect(placesIn(gradual)).toEqual(placesIn(atOnce));
	});

	it('stand out from a row on the path down to the last one that comes off their lane', () => {
		const layout = layOut(splitLoops([[1, 2, 3], [], [], []]), 4);
		const {ofLane} = emphasesOf({layout, emphasisOf: item => (item % 2 === 0 ? 'critical' : undefined)});
		const [first, ...others] = layout.rowsTo(3);
		expect(others.map(row => first?.own && ofLane(first.own, row))).toEqual(['critical', 'critical', undefined]);
	});

	it('leave out only edges that a longer path implies', () => {
		const reach = (edges: number[][], from: number): Set<number> => {
			const found = new Set(edges[from]);
			for (const item of found) for (const next of edges[item] ?? []) found.add(next);
			return found;
		};
		fc.assert(
			fc.property(graphs(false), edges => {
				const reduced = withoutImplied(edges);
				for (const from of edges.keys()) expect(reach(reduced, from)).toEqual(reach(edges, from));
			}),
		);
	});
});

describe('deps --format drawing', () => {
	const body = (...args: string[]) => text('deps', ...args).split('\n\n')[1];

	it('joins resources through their plumbing, and lets a wide diamond share two lanes', () => {
		const subnets = ['t.a', 't.b', 't.c'];
		const graph = {
			't.app': ['local.ids'],
			'local.ids': subnets,
			...Object.fromEntries(subnets.map(name => [name, ['t.vpc']])),
		};
		expect(body(graphLog(graph), 't.app', '--format', 'ascii')).toBe(
			['#     t.app', '+-#   t.a', '+-+<= t.b', '=>+   t.c', '  =   t.vpc'].join('\n'),
		);
	});

	it('shows a cycle as a loop', () => {
		const rows =
			body(fixturePath('cycle-locals-0.13.7'), 'null_resource.queue', '--format', 'drawing')?.split('\n') ?? [];
		expect(rows[0]).toMatch(/^◆─╮ ↻ /);
		expect(rows.at(-1)).toMatch(/^◇▶╯ ↻ /);
	});

	it('draws no loop where only the merging of instances makes one', () => {
		const log = graphLog({'t.top': ['t.a[1]'], 't.a[1]': ['t.b'], 't.b': ['t.a[0]']});
		expect(body(log, 't.top', '--format', 'drawing')).toBe('◆ t.top\n◆ t.a  (in part needed by t.b)\n◇ t.b');
	});

	it('explains the glyphs that it uses, none of which marks a state', () => {
		const drawing = text('deps', 'examples/shop.log.gz', 'aws_vpc.main', '--reverse', '--format', 'drawing');
		expect(drawing).toContain('◆ a lane starts here   ◇ none does   ◀ ▶ it joins that lane\n');
		expect(drawing).toMatch(/aws_autoscaling_group\.web \(destroy deposed \w+\)/);
		for (const mark of Object.values(stateMarks)) expect(drawing).not.toContain(mark.text);
	});

	it('draws a chain deeper than the stack', () => {
		expect(body(graphLog(line(20_000)), 't.n0', '--format', 'drawing')?.split('\n')).toHaveLength(20_001);
	});
});
