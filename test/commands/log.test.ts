import {describe, expect, test} from 'vitest';
import {searchPattern} from '../../source/query/search/pattern.ts';
import {json, text, tftrace} from '../helpers/cli.ts';
import {fixturePath, fixtureText, tempFile} from '../helpers/logs.ts';

describe('a pattern', () => {
	test.each([
		['web[0]', 'aws_instance.web[0]: Creating', 'aws_instance.web0'],
		['[ERROR]', '[ERROR] vertex', 'ROLE'],
		['main(', 'main(0x1)', 'main'],
		['f(x)', 'f(x)', 'f(y)'],
		['timeout|denied', 'Access DENIED', 'time out'],
		['.*timeouts?', 'a TIMEOUT', 'time out'],
		['^retr+y.*?later$', 'retrry a bit later', 'retry later on'],
		['Error.*x', 'Error: x', 'ERROR: x'],
		['status.*40[34]', 'STATUS code 403', 'status code 400'],
		[String.raw`\d+$`, 'code 403\r', '403 code'],
		['^(?!.*TRACE)', '[INFO]', '[TRACE]'],
		[String.raw`(\w)\1`, 'wall', 'walk'],
	])('%s finds "%s" and not "%s"', (query, found, missed) => {
		const pattern = searchPattern(query);
		expect(pattern.testEach([found, missed])).toEqual([true, false]);
		expect(pattern.mayMatchIn(`${missed}\n${found}\n`)).toBe(true);
	});

	test.each(['ab', 'a[b]', 'ab+', 'a(?=b).'])('%s tells where it matches', query => {
		expect(searchPattern(query).matchesIn('😀 ab AB')).toEqual([
			[3, 5],
			[6, 8],
		]);
	});

	// A backtracking engine would take hours over each.
	test.each(['.*.*timeout', String.raw`(\w+\s?)+!`, '(a|a)*b'])('%s ends on a long line', query => {
		const pattern = searchPattern(query);
		expect(pattern.test('a'.repeat(1_000_000))).toBe(false);
		expect(pattern.hasGivenUp).toBe(false);
	});

	test('that needs backtracking is given up, and the command says so', () => {
		const log = tempFile(`${fixtureText('stack-1.5.7')}${'a'.repeat(100)}\n`);
		const {status, stdout, stderr} = tftrace('log', log, '--grep', '(a+)+(?=b)');
		expect({status, stdout}).toEqual({status: 2, stdout: ''});
		expect(stderr).toContain('takes too long');
	});

	test('works in the bundle', () => {
		expect(text('log', fixturePath('stack-1.5.7'), '--grep', 'terraform +version.*7')).toMatch(/^.*: 1\.5\.7\n$/);
	});
});

test("--node keeps the records of the node's requests, and of no other's", () => {
	const path = fixturePath('http-calls');
	const requests = json('calls', path).http.filter(({inferredResource}) => inferredResource);
	const nodes = new Set(requests.map(({inferredResource}) => String(inferredResource)));
	expect(nodes.size).toBeGreaterThan(1);
	for (const node of nodes) {
		const kept = new Set(text('log', path, '--node', node, '-n').match(/^\d+/gm)?.map(Number));
		expect(requests.filter(({line}) => kept.has(line))).toEqual(
			requests.filter(each => each.inferredResource === node),
		);
	}
});
