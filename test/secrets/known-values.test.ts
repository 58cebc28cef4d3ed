import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {Guard} from '../../source/present/guard.ts';
import {GuardedCopy, guardedLine} from '../../source/present/guarded-lines.ts';
import {decodeEscapes} from '../../source/secrets/mask/escapes.ts';
import {TextSet} from '../../source/secrets/mask/known/text-set.ts';
import {maskText} from '../../source/secrets/mask/masker.ts';
import {MOST_SECRETS} from '../../source/secrets/mask/span.ts';
import {banner} from '../answers/synthetic.ts';
import {openText} from '../helpers/logs.ts';
import {CORE, fake, goJson, PLUGIN, record, withoutHashes} from './samples.ts';

const base64 = (text: string) => Buffer.from(text).toString('base64');
const lastLine = (...lines: string[]) =>
	withoutHashes(maskText(lines.join('\n')))
		.split('\n')
		.at(-1);
const filler = Array.from({length: 9000}, () => `${CORE}nothing to see on this line`);

describe('a known value', () => {
	const value = 'p&ss "w0rd"/<x>+fake';
	const source = `{"password":${JSON.stringify(value)}}`;

	test.each([
		value,
		JSON.stringify(value).slice(1, -1),
		goJson(goJson(value).slice(1, -1)).slice(1, -1),
		encodeURIComponent(value),
		new URLSearchParams({a: value}).toString().slice(2),
		'p&amp;ss &quot;w0rd&quot;/&lt;x&gt;+fake',
		...['', 'a', 'ab'].map(before => base64(`${before}${value} and more`)),
		encodeURIComponent(base64(`?>${value}`)),
	])('is masked as %s', form => {
		expect(lastLine(source, `sent ${form} twice`)).toBe('sent REDACTED twice');
	});

	test.each([
		[`Authorization: Basic ${base64('demo:fake-password')}`, 'fake-password'],
		['a=1&password=fake%21password', 'fake!password'],
		[`{"kind":"Secret","data":{"a":"${base64(fake(20))}"}}`, fake(20)],
		[`UserData=${base64(`#!/bin/sh\nlogin ${fake(20)}\n`)}`, fake(20)],
		[`terraform apply -var seed=${fake(20)}`, fake(20)],
		['terraform apply -var db_password=correct-horse', 'correct-horse'],
	])('is taken from %s', (line, secret) => {
		expect(lastLine(line, `sent ${secret} twice`)).toBe('sent REDACTED twice');
	});

	test.each([
		['password=elevenchars', 'elevenchars'],
		['terraform apply -var cluster=production-eu-west', 'production-eu-west'],
		['terraform apply -var image=ami-0a1b2c3d4e5f6a7b8', 'ami-0a1b2c3d4e5f6a7b8'],
		['{"secret":"registry-login"}', 'registry-login'],
		['{"token":"123456789012"}', '123456789012'],
		['{"Environment":{"Variables":{"QUEUE":"https://sqs.example.test/jobs"}}}', 'https://sqs.example.test/jobs'],
	])('is not taken from %s', (line, ordinary) => {
		expect(lastLine(line, `sent ${ordinary} twice`)).toBe(`sent ${ordinary} twice`);
	});

	test('leaves any JSON record valid', () => {
		const text = fc.string({unit: fc.constantFrom(...'nu0"\\\n<,:'), minLength: 12, maxLength: 20});
		const property = fc.property(text, fc.constantFrom('', '\n', '\\', '"', '<'), (secret, around) => {
			const lines = [
				record('a', `,"password":${goJson(secret)}`),
				record(around + secret.slice(1)),
				record(around + secret + around),
			];
			for (const line of maskText(lines.join('\n')).split('\n')) JSON.parse(line);
		});
		fc.assert(property, {seed: 1, numRuns: 1500});
	});
});

describe('what is known', () => {
	const [argument, header, distant] = ['argument-password', 'header-credential', 'distant-password'];
	const mention = `${argument} ${header} ${distant}`;
	const log = [
		...banner('apply', '1.9.5', '-var', `db_password=${argument}`),
		`${PLUGIN}${mention}`,
		...filler,
		`${PLUGIN}Sending HTTP Request: tf_http_req_method=GET tf_http_req_uri=/a X-Api-Key=${header} tf_http_trans_id=1`,
		...filler,
		`${PLUGIN}Configured: ${distant}`,
		`${PLUGIN}Configured: password=${distant}`,
		'',
	];

	test('to a command is the command line and credential headers', async () => {
		const guard = new Guard(false);
		guard.watch(await openText(log.join('\n')));
		expect(withoutHashes(guard.text(mention))).toBe(`REDACTED REDACTED ${distant}`);
		expect(guard.name(`a.b["${argument}"]`)).not.toBe(guard.name(`a.b["${header}"]`));
	});

	test.each([
		[
			'in a JSON field',
			record(
				'Sending HTTP Request',
				`,"@timestamp":"2025-03-04T05:06:07.000000Z","Authorization":"Bearer ${header}",` +
					`"tf_http_req_method":"GET","tf_http_req_uri":"/a"`,
			),
		],
		[
			'as it was sent',
			`${PLUGIN}Demo API Request Details:\n---[ REQUEST ]---\nGET /a HTTP/1.1\nPrivate-Token: ${header}\n`,
		],
	])('includes a header %s', async (_form, request) => {
		const guard = new Guard(false);
		guard.watch(await openText([...banner('apply'), request, `${CORE}done\n`].join('\n')));
		expect(guard.text(header)).toBe('REDACTED-1');
	});

	test('to the explorer is also what stands around a line shown', async () => {
		const [trace, guard] = [await openText(log.join('\n')), new Guard(false)];
		expect(guardedLine(trace, 4, guard)).toContain(distant);
		expect(guardedLine(trace, log.length - 2, guard)).not.toContain(distant);
		expect(guardedLine(trace, 4, guard)).not.toContain(distant);
	});

	test('to a copy is the whole log', async () => {
		const copy = new GuardedCopy(await openText(log.join('\n')));
		expect(withoutHashes(copy.lines(PLUGIN + mention, 4))).toBe(`${PLUGIN}REDACTED REDACTED REDACTED`);
	});
});

test('a TextSet finds what a plain search finds', () => {
	const text = (minLength: number, maxLength: number) =>
		fc.string({unit: fc.constantFrom('a', 'b', 'ū'), minLength, maxLength});
	const property = fc.property(
		fc.array(text(12, 16), {minLength: 1}),
		text(0, 30),
		fc.nat(12),
		(texts, before, from) => {
			const set = new TextSet<true>();
			for (const each of texts) set.add(each, true);
			const searched = before + texts.at(-1);
			const starts = texts.map(each => searched.indexOf(each, from)).filter(start => start !== -1);
			expect(set.find(searched, from)?.start ?? Number.POSITIVE_INFINITY).toBe(Math.min(...starts));
		},
	);
	fc.assert(property, {seed: 1, numRuns: 1000});
});

describe('a diagnostic wrapped at 78 columns', () => {
	const wrapped = (text: string, margin: string) => text.replace(/(.{1,76})(?: |$)/g, `${margin}$1\n`);

	test.each([
		'curl -H "Authorization: Bearer s3cr3t"',
		'curl -u admin:s3cr3t',
		'terraform apply -var db=s3cr3t',
		'login --password s3cr3t',
		'with password = "two s3cr3t words"',
	])('hides the secret of %s wherever it breaks', command => {
		for (const margin of ['', '│ ']) {
			for (let padding = 0; padding < 80; padding++) {
				const masked = maskText(
					wrapped(`Error running command 'false ${'x '.repeat(padding)}${command}': exit status 1.`, margin),
				);
				expect(masked).not.toContain('s3cr3t');
				expect(masked).toContain('status');
			}
		}
	});
});

test('a binary body is masked to the end of its field', () => {
	const lines = [
		`${PLUGIN}Received:`,
		'  body=',
		String.raw`  | k8s\x00`,
		String.raw`  | \x02v1\x12\x06Secret`,
		'  | fake',
		'   tf_rpc=Read',
	];
	expect(maskText(lines.join('\n')).split('\n').slice(3)).toEqual(['  | REDACTED', '  | REDACTED', '   tf_rpc=Read']);
	expect(maskText('k8s\0\n\x02v1\x12\x06fake\nfake')).not.toContain('fake');
});

test.each(['', String.raw`\x`])('a long string is decoded like a short one, with %j in it', odd => {
	const [escaped, decoded] = [String.raw`a\"\\\n\u003c${odd}`, `a"\\\n<${odd}`];
	expect(decodeEscapes(escaped.repeat(20_000))).toBe(decoded.repeat(20_000));
});

test('a line with too many secrets is masked from there on, and stays JSON', () => {
	const masked = maskText(
		record('Sent', `,"body":${goJson('{"password":"fake"},'.repeat(MOST_SECRETS * 2))},"tf_rpc":"Read"`),
	);
	expect(masked).not.toContain('fake');
	expect(JSON.parse(masked).tf_rpc).toBe('Read');
});

test('a huge line of secrets is masked without its middle being read, and stays JSON', () => {
	const body = goJson('{"password":"fake"},'.repeat(150_000));
	const masked = maskText(record('Sent', `,"body":${body},"tf_rpc":"Read"`));
	expect(masked).not.toContain('fake');
	expect(JSON.parse(masked).tf_rpc).toBe('Read');
});

test('a huge line with few secrets loses only those', () => {
	const filler = 'plain words '.repeat(300_000);
	expect(maskText(`${filler}password=fake ${filler}`)).toBe(`${filler}password=REDACTED ${filler}`);
});
