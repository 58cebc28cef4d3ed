import fc from 'fast-check';
import {expect, test} from 'vitest';
import {Bytes} from '../../source/log/bytes.ts';
import {TextTable} from '../../source/store/text-table.ts';
import {openText} from '../helpers/logs.ts';
import {newLog, step} from '../parse/write-log.ts';

/** Read as a double, these bytes come nearest to NaN and to minus zero. */
const text = fc.string({
	unit: fc.constantFrom('\0', '\0', '\x7F', '\x80', '\u{10FFFF}', '\u{10000}', 'a'),
	maxLength: 24,
	size: 'max',
});

test('bytes are equal exactly where their texts are', () => {
	const property = fc.property(text, text, text, (before, one, other) => {
		const bytes = Bytes.of(before + one);
		const at = Buffer.byteLength(before);
		expect(bytes.has(at, Bytes.of(one))).toBe(true);
		expect(bytes.has(at, Bytes.of(other))).toBe(one.startsWith(other));
	});
	fc.assert(property, {seed: 1, numRuns: 3000});
});

test('a table numbers texts as they first come, however large it grows', () => {
	const property = fc.property(fc.array(text, {maxLength: 2000, size: 'max'}), texts => {
		const table = new TextTable();
		const distinct = new Map([...new Set(texts)].map((each, id) => [each, id]));
		const ids = [...texts, ...texts].map(each => {
			const bytes = Bytes.of(`<${each}>`);
			const known = table.find(bytes, 1, bytes.codes.length - 1);
			return known === -1 ? table.add(bytes, 1, bytes.codes.length - 1) : known;
		});
		expect(ids).toEqual([...texts, ...texts].map(each => distinct.get(each)));
	});
	fc.assert(property, {seed: 1, numRuns: 20});
});

const name = 'null_resource.größe["日本 😀"]';
const visit = (event: string) => `vertex ${JSON.stringify(name)}: ${event}`;
const messages = ['Terraform version: 1.5.7', visit('starting visit (*terraform.Node)'), visit('visit complete')];

test.each<[string, (message: string, time: string) => string]>([
	['text', (message, time) => `2025-03-04T${time}Z [TRACE] ${message}`],
	[
		'JSON',
		(message, time) => JSON.stringify({'@level': 'trace', '@message': message, '@timestamp': `2025-03-04T${time}000Z`}),
	],
	[
		'JSON in another order',
		(message, time) =>
			JSON.stringify({é: '"@level":', '@timestamp': `2025-03-04T${time}000Z`, '@message': message, '@level': 'trace'}),
	],
	['Terragrunt', (message, time) => `${time} TRACE  [live/größe] terraform: TF_LOG: ${message}`],
])('characters of several bytes move neither names nor times, in %s', async (_, write) => {
	const {store} = await openText(
		messages.map((message, index) => `${write(message, `05:06:0${index}.250`)}\n`).join(''),
	);
	const visits = store.runs[0]?.walks[0]?.visits.map(({node, time, endTime}) => [node.name, endTime - time]);
	expect(visits).toEqual([[name, 1000]]);
});

test('a name in another encoding is one node, in a dump and in a visit', async () => {
	const log = newLog(
		'1.5.7',
		step('Config', {'null_resource.größe': []}),
		'[TRACE] vertex "null_resource.größe": starting visit (x)',
	);
	const {store} = await openText(Buffer.from(log, 'latin1'));
	expect(store.nodes.all.map(node => node.name)).toEqual(['null_resource.gr\uFFFD\uFFFDe']);
});
