import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {graphOf} from '../../source/query/graph/graphs.ts';
import {parseAddress} from '../../source/terraform/address.ts';
import {openText} from '../helpers/logs.ts';
import {buildsOf, edgesOf, firstStep} from './model.ts';
import {eachLine, newLog, oldLog, oldStep, rowsOf, type Shape, step, unindented} from './write-log.ts';

const next = '[DEBUG] Starting graph walk: walkPlan';
const web: Shape = {
	'aws_instance.web #0': ['aws_vpc.main', 'var.ami'],
	'aws_vpc.main': ['provider.aws'],
	'provider.aws': [],
	'var.ami': [],
};
const webEdges = ['aws_instance.web #0 → aws_vpc.main', 'aws_instance.web #0 → var.ami', 'aws_vpc.main → provider.aws'];

describe.each([
	['0.6.0', ''],
	['0.6.16', ' - *terraform.GraphNodeConfigResource'],
	['0.10.7', ' - *terraform.NodeAbstractResource'],
])('a dump of Terraform %s', (version, type) => {
	const dump = oldStep('Config', web, type);
	const log = oldLog(version, dump, next);
	const inTable = eachLine(log.replace('\n\n', '\n'), line => `| ${line.trim()} | |`);

	test.each([
		['as it was written', log],
		['without its indentation', unindented(log)],
		['without its blank line', unindented(log).replace('\n\n', '\n')],
		[
			'in table rows on a web page',
			`Skip to content\ncrash.log\nRaw\n${inTable}Sign up for free\n© 2025 GitHub, Inc.\n`,
		],
		[
			'with console text inside',
			oldLog(version, dump.toSpliced(4, 0, 'aws_vpc.main: Refreshing state... (ID: vpc-1)'), next),
		],
	])('%s', async (_, text) => {
		const trace = await openText(text);
		expect(buildsOf(trace)).toEqual(['plan: Config 4/3']);
		expect(edgesOf(trace, firstStep(trace))).toEqual(webEdges);
		expect(trace.text.line(firstStep(trace).dump?.line ?? 0)).toContain('Graph after step');
	});

	test('cut in the middle of a word is marked, and the word is no node', async () => {
		const trace = await openText(log.slice(0, log.lastIndexOf('provider.aws') + 'provider.a'.length));
		expect(buildsOf(trace)).toEqual(['graph (unfinished): Config 2/3 cut']);
		expect(trace.store.nodes.find('provider.a')).toBeUndefined();
	});

	test('cut and unindented has no edges guessed', async () => {
		const trace = await openText(unindented(oldLog(version, dump.slice(0, -2))));
		expect(buildsOf(trace)).toEqual(['graph (unfinished): Config 4/0 ambiguous']);
	});
});

test('0.6.16 shuffles the types of dependencies, so only a node’s own row gives its type', async () => {
	const rows = [
		'a.a - *terraform.A',
		'  b.b - *terraform.C',
		'  c.c - *terraform.B',
		'b.b - *terraform.B',
		'c.c - *terraform.C',
	];
	const log = oldLog('0.6.16', oldStep('Config', {}), rows, next);
	for (const trace of [await openText(log), await openText(unindented(log))]) {
		const graph = graphOf(trace, firstStep(trace));
		expect(graph?.nodes.map(node => graph.typeOf(node))).toEqual(['*terraform.A', '*terraform.B', '*terraform.C']);
		expect(graph?.edgeCount).toBe(2);
	}
});

test('unindented rows that two graphs would print are marked as ambiguous', async () => {
	const rows = ['a.b (destroy) - *terraform.Node', 'a.b (destroy) - *terraform.Node'];
	const log = newLog(
		'1.10.3',
		'[DEBUG] Building and walking plan graph for DestroyMode',
		step('State', {}).toSpliced(2, 0, ...rows),
	);
	expect(buildsOf(await openText(unindented(log)))).toEqual(['plan-destroy (unfinished): State 1/0 ambiguous']);
});

test('nodes that share a name are marked', async () => {
	const log = newLog(
		'1.10.3',
		step('State', {'a.b': ['c.d'], 'c.d': []}).toSpliced(2, 0, '  a.b - *terraform.Node', '    c.d - *terraform.Node'),
	);
	expect(buildsOf(await openText(log))).toEqual(['graph (unfinished): State 2/1 duplicates']);
});

test('a name keeps its own dashes, quotes and spaces', async () => {
	const name = String.raw`a.b["x - *y.z \"q\""] (expand)`;
	const trace = await openText(newLog('1.5.7', step('Config', {[name]: [], root: [name]})));
	expect(edgesOf(trace, firstStep(trace))).toEqual([`root → ${name}`]);
});

test('console text after a refused graph is not part of it', async () => {
	const rows = ['a.a', '  b.b', 'b.b', '  a.a', 'root', '  a.a'];
	const trace = await openText(
		oldLog('0.12.31', '[ERROR] Graph validation failed. Graph:', '', rows, '', 'c.c', 'Error: Cycle: a.a, b.b'),
	);
	expect(buildsOf(trace)).toEqual(['graph: Validation 3/3']);
});

test.each([
	['(execute checks)', 'meta', '(execute checks)'],
	['(evaluate policies)', 'meta', '(evaluate policies)'],
	['<external ref to a.a, b.b>', 'meta', '<external ref to a.a, b.b>'],
	['action.x.y triggered by a.a (apply - before)', 'action', 'action.x.y triggered by a.a'],
	['action.x.y (invoke)', 'action', 'action.x.y'],
	['module.m.var.x(input)', 'variable', 'module.m.var.x'],
	['x.y (import id "a: (destroy)")', 'resource', 'x.y'],
	['import x.y[0] result', 'resource', 'x.y[0]'],
	['some name of a later version', 'meta', 'some name of a later version'],
])('%s is a node of a refused graph, and keeps its own edges', async (name, kind, instance) => {
	const rows = rowsOf({[name]: ['a.a'], 'a.a': [], root: [name]}, '');
	const trace = await openText(newLog('1.15.5', '[ERROR] Graph validation failed. Graph:', '', rows, ''));
	expect(edgesOf(trace, firstStep(trace)).sort()).toEqual([`${name} → a.a`, `root → ${name}`].sort());
	expect(parseAddress(name)).toMatchObject({kind, instance});
	expect(parseAddress(name).role).not.toBe('destroy');
});

test('console text is no node of a refused graph that lost its blank lines', async () => {
	const rows = ['a.a', '  b.b', 'b.b', '  a.a', 'root', '  a.a', 'Error: Cycle: a.a, b.b', 'some more words'];
	const trace = await openText(oldLog('0.12.31', '[ERROR] Graph validation failed. Graph:', rows));
	expect(buildsOf(trace)).toEqual(['graph: Validation 3/3']);
});

test('any graph is recovered from its unindented dump', async () => {
	const key = fc.oneof(fc.nat(12).map(String), fc.constantFrom('"a b"', '"é"', '"\uFF5E"', '"😀"', '"a - b"'));
	const name = fc
		.tuple(
			fc.constantFrom('a.b', 'a.b_c', 'a.b-c', 'A.b', 'module.m.a.b'),
			fc.option(key),
			fc.constantFrom('', ' (expand)', ' (close)'),
		)
		.map(([address, index, suffix]) => address + (index === null ? '' : `[${index}]`) + suffix);
	const shapes = fc.uniqueArray(name, {minLength: 1, maxLength: 14}).chain(names => {
		const dependencies = names.map(own => fc.subarray(names.filter(other => other !== own)));
		return fc
			.tuple(...dependencies)
			.map((lists): Shape => Object.fromEntries(names.map((own, index) => [own, lists[index] ?? []])));
	});
	await fc.assert(
		fc.asyncProperty(shapes, fc.constantFrom('untyped', 'typed', 'ruled'), async (shape, style) => {
			const dump =
				style === 'ruled' ? step('Config', shape) : oldStep('Config', shape, style === 'typed' ? undefined : '');
			const trace = await openText(unindented(oldLog('0.11.1', dump, next)));
			const graph = graphOf(trace, firstStep(trace));
			expect(graph?.doubt).toBeUndefined();
			expect(graph?.nodes.map(node => node.name).sort()).toEqual(Object.keys(shape).sort());
			const edges = Object.entries(shape).flatMap(([from, list]) => list.map(to => `${from} → ${to}`));
			expect(edgesOf(trace, firstStep(trace)).sort()).toEqual(edges.sort());
		}),
		{seed: 1, numRuns: 200},
	);
});
