import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {closeSync, openSync} from 'node:fs';
import {describe, expect, test} from 'vitest';
import {verdictOf} from '../../source/query/verdict/verdict.ts';
import type {Trace} from '../../source/store/trace.ts';
import {fixtureText, openPath, openText, tempFile} from '../helpers/logs.ts';
import {buildsOf} from '../parse/model.ts';
import {eachLine, newLog} from '../parse/write-log.ts';
import {answerOf, askEverything, firstOf} from './answers.ts';

const outcomes = (trace: Trace) => trace.store.runs.map(run => verdictOf(trace, run).outcome);
const logs = ['stack-0.11.14', 'missing-file-0.13.7-merged', 'postcondition-1.15.5', 'stack-tofu-1.11.5'];

describe.each(logs)('%s', name => {
	const text = fixtureText(name);
	const clock = /^\d{4}[-/]\d\d[-/]\d\d[T ]\S+ /gm;

	test.each([
		['a blank line after every line', eachLine(text, line => `${line}\n`), true],
		['its timestamps cut off', text.replace(clock, ''), false],
	])('has the same graphs and outcome with %s', async (_, changed, hasClock) => {
		const [clean, trace] = [await openText(text), await openText(changed)];
		expect([buildsOf(trace), outcomes(trace)]).toEqual([buildsOf(clean), outcomes(clean)]);
		expect(firstOf(trace.store.runs).hasClock).toBe(hasClock);
		await askEverything(trace);
	});

	test.each([
		['at a terminal’s last column', /.{80}(?=.)/g],
		['between words, as by PowerShell', /(?=.{120})(?:.{1,119} |.{119})/g],
	])('says so, and gives no graph, when wrapped %s', async (_, fullLine) => {
		const trace = await openText(text.replace(fullLine, '$&\n'));
		expect((await answerOf(trace, 'summary')).text).toContain('wrapped');
		expect(trace.store.runs.flatMap(({builds, walks}) => [...builds, ...walks])).toEqual([]);
		expect([...outcomes(await openText(text)), 'unknown']).toContain(firstOf(outcomes(trace)));
		const copy = await openText((await answerOf(trace, 'redact')).text);
		expect(copy.store.wrappedAt).toBeDefined();
	});
});

test('a provider’s headings of one width are no sign of wrapping', async () => {
	const dump = [
		`[DEBUG] provider.terraform-provider-x: 2024/03/04 09:00:02 [DEBUG] ${'='.repeat(60)}`,
		'Request ID: 1',
	];
	expect((await openText(newLog('1.9.8', dump, dump, dump))).store.wrappedAt).toBeUndefined();
});

describe('idle time', () => {
	const at = (time: string, message: string) => `2024-03-04T${time}.000Z ${message}\n`;

	test('is no part of the run before it', async () => {
		const run = (hour: string) =>
			at(`${hour}:00:00`, '[DEBUG] Adding temp file log sink: /tmp/log') +
			at(`${hour}:00:00`, '[INFO]  Terraform version: 1.0.5') +
			at(`${hour}:00:02`, '[INFO]  backend/local: plan operation completed');
		const {store} = await openText(run('09') + run('11'));
		expect(store.runs.map(({start, end}) => end.time - start.time)).toEqual([2000, 2000]);
	});

	test('is noted where no banner parts the runs', async () => {
		const {store} = await openText(['09:00:00', '09:50:00', '12:50:00'].map(time => at(time, '[WARN]  odd')).join(''));
		expect(firstOf(store.runs).gaps).toEqual([{line: 3, milliseconds: 3 * 3_600_000}]);
	});
});

test.each([
	['status=0', {status: 0, isSuccess: true}],
	['status=2', {status: 2, isSuccess: false}],
	['status=2 detailed_exitcode=true later=field', {isSuccess: true}],
	['status=137 signal=SIGKILL incomplete=true', {signal: 'SIGKILL', isSuccess: false, isIncomplete: true}],
])('a recording that ends with %s', async (fields, expected) => {
	const {store} = await openText(newLog('1.9.8', '[WARN]  odd', `[INFO]  tftrace: command ended: ${fields}`));
	expect(store.runs).toMatchObject([{records: 1, lifecycle: {exit: expected}}]);
});

test.runIf(process.platform === 'linux')('a file is live only while some process has it open for writing', async () => {
	const text = fixtureText('stack-1.5.7');
	const path = tempFile(text.slice(0, text.indexOf('\n', text.indexOf('Starting apply for')) + 1));
	const fd = openSync(path, 'a');
	const writer = spawn('cat', {stdio: ['pipe', fd, 'ignore']});
	closeSync(fd);
	await once(writer, 'spawn');
	expect(outcomes(await openPath(path))).toEqual(['running']);
	writer.stdin?.end();
	await once(writer, 'exit');
	expect(outcomes(await openPath(path))).toEqual(['unfinished']);
});
