// Other shapes of log, made from real ones.
import {createReadStream, readFileSync} from 'node:fs';
import {basename} from 'node:path';
import {createGzip, gunzipSync} from 'node:zlib';
import {cachedStream} from './cache.ts';
import {describeLog, type Log} from './real.ts';
import {recordStart} from './widen.ts';

const timeLevelAndMessage = /^(\S+) \[(\w+)] +(.*)\n$/s;
const httpBytes = 100e6;

const nameOf = (log: Log, form: string) => `${basename(log.path, '.log')}.${form}.log`;

/** Whole records, many at a time. */
async function* recordsOf(log: Log): AsyncGenerator<string[]> {
	let unfinished = '';
	for await (const chunk of createReadStream(log.path, {encoding: 'utf8', highWaterMark: 2 ** 22})) {
		const records = (unfinished + chunk).split(recordStart);
		unfinished = records.pop() ?? '';
		yield records;
	}
	yield [unfinished];
}

function rewritten(form: string, change: (record: string) => string) {
	return (log: Log) =>
		cachedStream(nameOf(log, form), async function* () {
			for await (const records of recordsOf(log)) yield records.map(change).join('');
		});
}

const eachLine = (change: (line: string) => string) => (record: string) =>
	record.replace(/(.*)\n/g, (_, line) => `${change(line)}\n`);

function jsonRecord(record: string): string {
	const [, time, level = '', message = ''] = timeLevelAndMessage.exec(record) ?? [];
	if (!time) return record;
	const timestamp = time.replace(/\.\d{3}/, '$&000');
	return `${JSON.stringify({'@level': level.toLowerCase(), '@message': message, '@timestamp': timestamp})}\n`;
}

export const asJson = rewritten('json', jsonRecord);
export const prefixed = rewritten(
	'prefixed',
	eachLine(line => `2025-03-04T05:06:07.1234567Z ${line}`),
);
export const coloured = rewritten(
	'coloured',
	eachLine(line => `\x1B[31m${line}\x1B[0m`),
);
export const unindented = rewritten(
	'unindented',
	eachLine(line => line.trim()),
);
export const withCrlf = rewritten('crlf', record => record.replaceAll('\n', '\r\n'));
export const withWideNames = rewritten('wide', record => record.replaceAll('stack_', '層_'));
/** As if the modules were made by `for_each`. Quotes are escaped where the name is quoted. */
export const withKeys = rewritten(
	'keys',
	eachLine(line => line.replace(/stack_(\d+)/g, line.includes('"module.') ? 'stack[\\"$1\\"]' : 'stack["$1"]')),
);
export const underTerragrunt = rewritten('terragrunt', record => {
	const [, time, level = '', message = ''] = timeLevelAndMessage.exec(record) ?? [];
	if (!time) return record;
	const head = (word: string) => `${time.replace(/.*T([\d:.]+).*/, '$1')} ${word.padEnd(6)} [live/app] terraform: `;
	return `${head(level)}TF_LOG: ${message.replaceAll('\n', `\n${head('STDERR')}`)}\n`;
});
export const gzipped = (log: Log) =>
	cachedStream(`${basename(log.path)}.gz`, () => createReadStream(log.path).pipe(createGzip()));

/** As PowerShell's `>` writes it. */
export const asUtf16 = (log: Log) =>
	cachedStream(nameOf(log, 'utf16'), async function* () {
		yield Buffer.from('\uFEFF', 'utf16le');
		for await (const records of recordsOf(log)) yield Buffer.from(records.join('').replaceAll('\n', '\r\n'), 'utf16le');
	});

export const tenTimes = (log: Log) =>
	cachedStream(nameOf(log, 'ten-times'), async function* () {
		for (let copy = 0; copy < 10; copy++) yield* createReadStream(log.path);
	});

/** A real run of the AWS provider, with its finished HTTP exchanges repeated under new request ids. */
export async function httpHeavy(): Promise<Log> {
	const path = await cachedStream('http-heavy.log', function* () {
		const records = gunzipSync(readFileSync('test/fixtures/http-calls.log.gz')).toString().split(recordStart);
		const end = records.findLastIndex(record => record.includes('HTTP Response Received')) + 1;
		const traffic = records
			.slice(0, end)
			.filter(record => / HTTP (Request Sent|Response Received)/.test(record))
			.join('');
		yield records.slice(0, end).join('');
		for (let copy = 0; copy * traffic.length < httpBytes; copy++) {
			yield traffic.replace(/(?<=tf_req_id=)\w{8}/g, copy.toString(16).padStart(8, '0'));
		}
		yield records.slice(end).join('');
	});
	return describeLog(path, 'of HTTP calls');
}
