import {gzipSync} from 'node:zlib';
import {afterEach, describe, expect, test, vi} from 'vitest';
import {limits} from '../../source/log/limits.ts';
import {verdictOf} from '../../source/query/verdict/verdict.ts';
import {fixtureText, openPath, openText, tempFile} from '../helpers/logs.ts';
import {buildsOf, modelOf} from '../parse/model.ts';
import {newLog, type Shape, step, unindented} from '../parse/write-log.ts';
import {answerOf, askEverything, firstOf} from './answers.ts';

const realLimits = {...limits};
const plan = '[DEBUG] Building and walking plan graph for NormalMode';
const graphLog = (shape: Shape) => newLog('1.5.7', plan, step('Config', shape), step('TransitiveReduction'));
const chain = (length: number): Shape =>
	Object.fromEntries(Array.from({length}, (_, at) => [`a.n${at}`, at > 0 ? [`a.n${at - 1}`] : []]));

vi.spyOn(console, 'error').mockImplementation(() => {});
afterEach(() => void Object.assign(limits, realLimits));

describe('past a limit, the log is refused', () => {
	test('a line', async () => {
		limits.lineBytes = 2 ** 20;
		await expect(openText(newLog('1.5.7', 'x'.repeat(2 ** 21)))).rejects.toThrow('Line 2 is longer than 1 MiB');
	});

	test('a line that a small gzip file unpacks to', async () => {
		limits.lineBytes = 2 ** 20;
		await expect(openPath(tempFile(gzipSync(Buffer.alloc(2 ** 25)), 'zeros.gz'))).rejects.toThrow(
			'Line 1 is longer than 1 MiB',
		);
	});

	test('the unpacked size', async () => {
		limits.unpackedBytes = 1000;
		await expect(openPath(tempFile(gzipSync(fixtureText('stack-1.5.7')), 'a.gz'))).rejects.toThrow(
			/holds more than .* save it as a plain/,
		);
	});

	test('node names', async () => {
		limits.nodeNames = 1000;
		await expect(openText(graphLog(chain(1001)))).rejects.toThrow('more than 1,000 nodes');
	});

	test('the size of all names', async () => {
		limits.nameBytes = 4000;
		await expect(openText(graphLog(chain(1000)))).rejects.toThrow("The log's names take more than");
	});

	test('Terragrunt units', async () => {
		limits.terragruntUnits = 2;
		await expect(openText(fixtureText('terragrunt'))).rejects.toThrow('more than 2 Terragrunt units');
	});
});

describe('a 10 MB line', () => {
	const long = 'lorem "ipsum" 12 '.repeat(600_000);
	const small = step('Config', {'a.a': ['b.b'], 'b.b': []});
	const end = step('TransitiveReduction');

	test.each([
		['in a record', newLog('1.5.7', plan, `[DEBUG] provider.terraform-provider-aws: ${long}`, small, end)],
		['in a dump', newLog('1.5.7', plan, small.toSpliced(3, 0, long), end)],
		['in console text', newLog('1.5.7', plan, small, end, `Warning: ${long}`, '', long)],
		[
			'in a list of references',
			newLog('1.5.7', plan, small, `[DEBUG] ReferenceTransformer: "a.a" references: [${long}]`, end),
		],
	])('%s', async (_, log) => {
		const trace = await openText(log);
		expect(buildsOf(trace)).toEqual(['plan: Config 2/1, TransitiveReduction =']);
		await askEverything(trace);
	});

	test('as a name loses its middle, and keeps its edges and its visit', async () => {
		const name = `a.a["${'x'.repeat(10_000_000)}"] (destroy)`;
		const visit = [
			'[DEBUG] Starting graph walk: walkPlan',
			`[TRACE] vertex ${JSON.stringify(name)}: starting visit (*terraform.Node)`,
		];
		const trace = await openText(newLog('1.5.7', plan, step('Config', {[name]: ['b.b'], 'b.b': []}), end, visit));
		expect(buildsOf(trace)).toEqual(['plan: Config 2/1, TransitiveReduction =']);
		const {running} = verdictOf(trace, firstOf(trace.store.runs));
		expect(running).toEqual([trace.store.nodes.all[0]]);
		expect(running[0]?.name).toMatch(/^a\.a\["x+…x+"\] \(destroy\)$/);
		expect(running[0]?.name).toHaveLength(limits.nameLength);
		await askEverything(trace);
	});
});

test('a chain 100,000 deep, without its indentation', async () => {
	const trace = await openText(unindented(graphLog(chain(100_000))));
	expect(JSON.parse((await answerOf(trace, 'deps', ['a.n99999'])).json).resources).toHaveLength(99_999);
	expect(JSON.parse((await answerOf(trace, 'why', ['a.n99999', 'a.n0'])).json).path).toHaveLength(99_999);
});

test('a build that never ends is split, with no step lost', async () => {
	const {store} = await openText(newLog('1.5.7', plan, ...Array.from({length: 1000}, () => step('Local'))));
	expect(store.runs[0]?.builds.map(({steps}) => steps.length)).toEqual([200, 200, 200, 200, 200]);
});

test('invalid UTF-8 spoils only its own characters', async () => {
	const text = fixtureText('for-each-unknown-1.3.9');
	const bytes = Buffer.from(text.replaceAll('using github.com', 'using \xFF\xC3\xE2\x82 github.com'), 'latin1');
	const trace = await openText(bytes);
	expect(modelOf(trace)).toBe(modelOf(await openText(text)));
	expect(trace.text.line(2)).toContain('using \uFFFD\uFFFD\uFFFD github.com');
});
