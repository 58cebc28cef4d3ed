import {describe, expect, it} from 'vitest';
import {withAppendixInBrief} from '../../source/present/verdict/appendix.ts';
import {withoutReferences} from '../../source/providers/sdk-words.ts';
import {applies, applyWalk, dashes, errs, requestDump, responseDump, writerOf} from '../calls/logs.ts';
import {json, text} from '../helpers/cli.ts';
import {tempFile} from '../helpers/logs.ts';
import {banner, fails, logOf, record} from './synthetic.ts';

const summaryOf = (path: string) => text('summary', path).replace(/\s+/g, ' ');
const placeOf = (address: string) => [
	'│ ',
	`│   with ${address},`,
	'│   on main.tf line 1, in resource "cloud_disk" "d":',
	'│    1: resource "cloud_disk" "d" {',
	'│ ',
	'╵',
];
const boxed = (address: string, ...lines: string[]) => ['╷', ...lines.map(line => `│ ${line}`), ...placeOf(address)];

const binary = 'terraform-provider-cloud_v1.2.3';
const started = (id: number, seconds = 0) =>
	record('DEBUG', `provider: plugin started: path=${binary} pid=${id}`, seconds);
const ready = record('DEBUG', 'provider: using plugin: version=5');
const exited = (id: number, seconds: number, error = '') =>
	record('INFO', `provider: plugin process exited: plugin=${binary} id=${id}${error && ` error="${error}"`}`, seconds);

describe('errors on the console', () => {
	it("stay apart where a box's first lines have lost their bars", () => {
		const stripped = (name: string) => [`Error: ${name} is full`, 'Try later.', ...placeOf(`cloud_disk.${name}`)];
		const {findings = []} = json('summary', logOf('', stripped('a'), stripped('b'))).runs[0] ?? {};
		expect(findings).toMatchObject([
			{message: 'a is full', detail: 'Try later.', nodes: ['cloud_disk.a']},
			{message: 'b is full', detail: 'Try later.', nodes: ['cloud_disk.b']},
		]);
	});

	it("are read behind a CI system's mark, in the shared copy too", () => {
		const marked = boxed('cloud_disk.d', 'Error: full').map(line => `##[error]${line}`);
		const path = logOf('cloud_disk.d: Creating...', marked, '##[error]Error: Process completed with exit code 1.');
		for (const each of [path, tempFile(text('redact', path))])
			expect(json('summary', each).runs).toMatchObject([{findings: [{message: 'full', nodes: ['cloud_disk.d']}]}]);
	});

	it('are one finding where only an id of the request differs', () => {
		const refused = (key: number, id: string) => boxed(`cloud_disk.d[${key}]`, 'Error: denied', `Help Token: ${id}`);
		const {findings = []} = json('summary', logOf(refused(0, 'Qwe_rty'), refused(1, 'Zxc-vbn'))).runs[0] ?? {};
		expect(findings).toMatchObject([{nodes: ['cloud_disk.d[0]', 'cloud_disk.d[1]']}]);
	});
});

describe('an error in little room', () => {
	const pretty = (value: unknown) => JSON.stringify(value, null, 2);
	const appended = `Details:\n${pretty([{'@type': 'type.example/Info', reason: 'NO_QUOTA'}])}\n, forbidden`;

	it.each([
		['gives the words of its JSON', appended, 'NO_QUOTA, forbidden'],
		['says nothing twice', `Refused\n${pretty({error: {message: 'disk is full'}})}`, 'Refused'],
		['is not misled by a bracket in a string', pretty({message: 'bad } here', id: 'x'}), 'bad } here'],
		['keeps JSON that has no words', pretty({size: 3}), pretty({size: 3})],
		['keeps what is no JSON', '{\nsize = 3\n}', '{\nsize = 3\n}'],
	])('%s', (_, detail, brief) => {
		expect(withAppendixInBrief('creating: disk is full', detail)).toBe(brief);
	});

	it('has its JSON in full with --all', () => {
		const path = logOf(boxed('cloud_disk.d', 'Error: refused', ...appended.split('\n')));
		expect(summaryOf(path)).toContain('NO_QUOTA, forbidden on: cloud_disk.d');
		expect(text('summary', path, '--all')).toContain('type.example/Info');
	});

	it.each([
		['Taken: in use: status code: 400, request id: AB12, host id: x+y/z=', 'Taken: in use'],
		['creating: client-request-id = 12-ab rpc error: denied', 'creating: rpc error: denied'],
		[`Get "https://api.example/${'v1/'.repeat(12)}": refused`, 'Get "https://api.example/…": refused'],
	])('loses its ids and paths before its words: %s', (whole, brief) => {
		expect(withoutReferences(whole)).toBe(brief);
	});
});

describe('a plugin that exits badly before any walk', () => {
	const outcomeOf = (...lines: string[]) => json('summary', logOf(banner('plan'), lines)).runs[0]?.outcome;

	it('failed to start if it never answered the handshake, in the shared copy too', () => {
		const path = logOf(banner('plan'), started(7), started(8, 59), ready, exited(7, 59, 'signal: killed'));
		for (const each of [path, tempFile(text('redact', path))])
			expect(summaryOf(each)).toContain('failed to start: its process ended after 59.0s (signal: killed)');
	});

	it('is no crash if it had answered, or if the user stopped it', () => {
		expect(outcomeOf(started(7), started(8), ready, ready, exited(7, 3, 'signal: killed'))).toBe('unfinished');
		expect(outcomeOf(started(7), exited(7, 3, 'signal: interrupt'))).toBe('unfinished');
	});
});

describe('the count of a failed apply', () => {
	const work = [started(7), applyWalk, ...applies('cloud_disk.a'), ...applies('cloud_disk.b')];
	const failed = [...banner('apply'), ...work, errs('cloud_disk.a', 'full', 1)];

	it('has the other begun changes as done once the run has ended', () => {
		expect(summaryOf(logOf(failed, exited(7, 2)))).toContain('Apply: ✖ 1 failed, ✔ 1 done');
	});

	it('leaves them as begun where the log stops short', () => {
		expect(summaryOf(logOf(failed))).toContain('Apply: ✖ 1 failed, ◐ 1 begun');
	});

	it('includes failures whose start is cut off', () => {
		const path = logOf('cloud_disk.a: Creation complete after 5s [id=a]', boxed('cloud_disk.d', 'Error: full'));
		expect(summaryOf(path)).toContain('Apply: ✖ 1 failed, ✔ 1 done');
	});
});

it('gives no answer to a request that an error says never got through', () => {
	const {whole, fields} = writerOf('cloud');
	const sent = (path: string) =>
		whole(['API Request Details:', `---[ REQUEST ]${dashes}`, ...requestDump(`DELETE ${path}`, 'api.example'), dashes]);
	const error = 'Delete \\"https://api.example/disks/a\\": dial tcp: no route to host';
	const path = logOf(
		banner('apply'),
		applyWalk,
		sent('/disks/a'),
		sent('/disks/b'),
		fields('Response contains error diagnostic', `diagnostic_summary="${error}"`),
		whole(['API Response Details:', `---[ RESPONSE ]${dashes}`, ...responseDump(204, ''), dashes]),
	);
	expect(json('calls', path).http).toMatchObject([{outcome: 'unreached'}, {status: 204}]);
});

it('takes an hour without records for a break between runs, unless the console shows work through it', () => {
	const at = (hour: number) => `2024-03-01T0${hour}:00:00.000Z [WARN]  provider.${binary}: slow`;
	const logWith = (elapsed: string) => logOf(at(1), `cloud_disk.a: Still creating... [${elapsed} elapsed]`, at(3));
	expect(summaryOf(logWith('10s'))).toContain('several runs');
	expect(summaryOf(logWith('1h59m50s'))).not.toContain('several runs');
});

it('names a provider that an interrupt found being configured', () => {
	const provider = 'provider["example.com/acme/cloud"]';
	const path = logOf(
		banner('plan'),
		record('DEBUG', 'Starting graph walk: walkPlan'),
		record('WARN', 'terraform: Stop called, initiating interrupt sequence'),
		fails(provider, 'Plugin did not respond'),
	);
	expect(json('summary', path).runs).toMatchObject([
		{outcome: 'interrupted', running: [provider], findings: [{inferred: true}]},
	]);
});

it("gives the API's own words for a retry", () => {
	const {whole} = writerOf('cloud');
	const attempt = [
		whole(['API Request Details:', `---[ REQUEST ]${dashes}`, ...requestDump('GET /vm/1', 'api.example'), dashes]),
		whole([
			'API Response Details:',
			`---[ RESPONSE ]${dashes}`,
			...responseDump(500, '{"message":"the guest is asleep\\n","data":null}'),
			dashes,
		]),
	].flat();
	const path = logOf(banner('apply'), applyWalk, attempt, attempt, attempt);
	expect(summaryOf(path)).toContain('The API said: the guest is asleep The first try got 500');
});
