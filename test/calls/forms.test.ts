import {readFileSync} from 'node:fs';
import {describe, expect, it} from 'vitest';
import {banner, logOf, record} from '../answers/synthetic.ts';
import {json, text} from '../helpers/cli.ts';
import {fixturePath, fixtureText, openPath, tempFile} from '../helpers/logs.ts';
import {dashes, writerOf} from './logs.ts';

describe('calls to a mock server', () => {
	const path = fixturePath('http-calls');

	it("agree with the server's own record", () => {
		const served = readFileSync(new URL('../fixtures/http-calls.requests.jsonl', import.meta.url), 'utf8')
			.trim()
			.split('\n');
		const {http} = json('calls', path);
		expect(http).toMatchObject(
			served.map(row => JSON.parse(row)).map(({method, operation, status}) => ({method, operation, status})),
		);
		const lines = fixtureText('http-calls').split('\n');
		for (const {line} of http) expect(lines[line - 1]).toContain('HTTP Request Sent');
		expect(http.at(-1)?.inferredResource).toBe('aws_cloudwatch_log_stream.unanswered');
	});

	it('show throttling as a finding', () => {
		expect(text('summary', path)).toContain('CreateLogGroup tried 4 times, throttled');
	});
});

const {said: plugin, fields, whole, relayed} = writerOf('cloud');
const request = ['POST /things HTTP/1.1', 'Host: api.example', '', '{}'];
const response = (status: number) => [`HTTP/1.1 ${status} Status`, '', '{}'];

const streamed = (lines: string[]) => [
	record('WARN', 'unexpected data:'),
	'  registry.terraform.io/example/cloud:stderr=',
	...lines.map(line => `  | ${line}\\r`),
];

const callsIn = (...lines: (string | string[])[]) => json('calls', logOf(banner('apply'), ...lines), '--bodies').http;

type Form = {
	name: string;
	operation: string | null;
	send(attempt: number): string[];
	answer(attempt: number, status: number): string[];
};

const forms: Form[] = [
	{
		name: "the SDK's structured form",
		operation: null,
		send: id => [
			plugin(
				`Sending HTTP Request: tf_http_req_method=POST tf_http_req_uri=/things Host=api.example tf_http_trans_id=${id}`,
			),
		],
		answer: (id, status) => [
			plugin(`Received HTTP Response: tf_http_trans_id=${id} tf_http_res_status_code=${status}`),
		],
	},
	{
		name: "the SDK's legacy form",
		operation: null,
		send: () => [plugin('Google API Request Details:'), `---[ REQUEST ]${dashes}`, ...request, dashes],
		answer: (_, status) => [
			plugin('Google API Response Details:'),
			`---[ RESPONSE ]${dashes}`,
			...response(status),
			dashes,
		],
	},
	{
		name: 'AWS v1, relayed line by line',
		operation: 'CreateThing',
		send: () =>
			[
				'[aws-sdk-go] DEBUG: Request things/CreateThing Details:',
				`---[ REQUEST POST-SIGN ]${dashes}`,
				...request,
				dashes,
			].map(row => plugin(row)),
		answer: (_, status) =>
			[
				'[aws-sdk-go] DEBUG: Response things/CreateThing Details:',
				`---[ RESPONSE ]${dashes}`,
				...response(status),
				dashes,
			].map(row => plugin(row)),
	},
	{
		name: "AWS's structured form",
		operation: 'CreateThing',
		send: () => [
			plugin(
				'HTTP Request Sent: http.method=POST http.url=https://api.example/things rpc.method=CreateThing tf_req_id=1',
			),
		],
		answer: (_, status) => [
			plugin(`HTTP Response Received: http.status_code=${status} rpc.method=CreateThing tf_req_id=1`),
		],
	},
	{
		name: 'AzureRM',
		operation: null,
		send: () => [plugin('AzureRM Request: '), ...request],
		answer: (_, status) => [plugin('AzureRM Response for https://api.example/things: '), ...response(status)],
	},
	{
		name: 'AzureAD, before it had ids',
		operation: null,
		send: () => [whole(['Begin AzureAD Request: ==========', ...request, '========== End AzureAD Request'])],
		answer: (_, status) => [
			whole([
				'Begin AzureAD Response for POST https://api.example/things: ==========',
				...response(status),
				'========== End AzureAD Response',
			]),
		],
	},
	{
		name: 'a heading that no rule knows',
		operation: null,
		send: () => [whole(['calling the widget service', ...request])],
		answer: (_, status) => [whole(['and it went like this', ...response(status)])],
	},
	{
		name: 'first lines that stand behind a few words',
		operation: null,
		send: () => relayed([`request: ${request[0]}`, ...request.slice(1)]),
		answer: (_, status) => relayed([`response: HTTP/1.1 ${status} Status`]),
	},
	{
		name: 'a stream that core relays as a field',
		operation: null,
		send: () => [plugin('starting'), ...streamed(request)],
		answer: (_, status) => streamed(response(status)),
	},
	{
		name: "the Azure backend's, which core logs",
		operation: null,
		send: () => [record('DEBUG', 'Azure Backend Request: '), ...request],
		answer: (_, status) => [
			record('DEBUG', 'Azure Backend Response for https://api.example/things: '),
			...response(status),
		],
	},
];

describe.each(forms)('$name', ({operation, send, answer}) => {
	it('gives each attempt, and the one never answered', () => {
		const path = logOf(
			banner('apply'),
			...[429, 503, 201].flatMap((status, id) => [send(id), answer(id, status)]),
			send(3),
		);
		const url = expect.stringContaining('api.example/things');
		expect(json('calls', path).http).toMatchObject(
			[429, 503, 201, null].map((status, index) => ({
				method: 'POST',
				url,
				operation,
				status,
				attempt: (index % 3) + 1,
			})),
		);
		expect(text('summary', path)).toContain('tried 3 times, throttled');
		const told = (log: string) => json('calls', log).http.map(({line, status, attempt}) => [line, status, attempt]);
		expect(told(tempFile(text('redact', path)))).toEqual(told(path));
	});
});

it('pairs each RPC with its own answer', () => {
	const rpc = (message: string, id: number, seconds: number) =>
		plugin(`${message}: tf_req_id=${id} tf_rpc=ReadResource`, seconds);
	const path = logOf(banner('plan'), [
		rpc('Received request', 1, 0),
		rpc('Received request', 2, 1),
		rpc('Served request', 2, 3),
	]);
	expect(json('calls', path).rpc).toMatchObject([{operation: 'ReadResource', ms: null}, {ms: 2000}]);
});

it("times an RPC by the plugin's clock, not by the relay's", () => {
	const late = (message: string, seconds: number) =>
		fields(message, 'tf_req_id=1 tf_rpc=ReadResource', seconds).replace(/^\S+/, record('', '', 9).split(' ')[0] ?? '');
	const path = logOf(banner('plan'), late('Received request', 1), late('Served request', 4));
	expect(json('calls', path).rpc).toMatchObject([{ms: 3000}]);
});

describe('pairing', () => {
	const get = (path: string) => [`GET ${path} HTTP/1.1`, 'Host: api.example'];
	const id = (digit: number) => `[${String(digit).repeat(8)}-0000-0000-0000-000000000000]`;

	it('goes by an id where there is one', () => {
		const calls = callsIn(
			relayed([`${id(1)} Vault API Request Details:`, ...get('/a')]),
			relayed([`${id(2)} Vault API Request Details:`, ...get('/b')]),
			relayed([`${id(2)} Vault API Response Details:`, ...response(200)]),
			relayed([`${id(1)} Vault API Response Details:`, ...response(403)]),
		);
		expect(calls).toMatchObject([
			{url: 'api.example/a', status: 403, pairedByOrder: false},
			{url: 'api.example/b', status: 200, pairedByOrder: false},
		]);
	});

	it('says when it has only the order, until no request is left waiting', () => {
		const [send, answer] = [
			(path: string) => whole(['Request:', ...get(path)]),
			whole(['Response:', ...response(200)]),
		];
		const calls = callsIn(send('/a'), send('/b'), answer, answer, send('/c'), answer);
		expect(calls).toMatchObject([{pairedByOrder: true}, {pairedByOrder: true}, {pairedByOrder: false}]);
	});

	it('takes no response that a message quotes', () => {
		const quoting = whole(['Retry Transport: got HTTP response code 503 with body: HTTP/2.0 503 Unavailable']);
		expect(callsIn(whole(['Request:', ...get('/a')]), quoting)).toMatchObject([{status: null, outcome: 'open'}]);
	});

	it('has no limit on open requests', async () => {
		const ids = Array.from({length: 5000}, (_, index) => `tf_http_trans_id=id-${index}`);
		const path = logOf(
			banner('apply'),
			ids.map(each => fields('Sending HTTP Request', `tf_http_req_method=GET tf_http_req_uri=/a ${each}`)),
			ids.map(each => fields('Received HTTP Response', `tf_http_res_status_code=200 ${each}`)),
		);
		const [run] = (await openPath(path)).store.runs;
		expect(run?.calls.requests.filter(({status}) => status === 200)).toHaveLength(ids.length);
	});
});

it("reads Databricks' arrows", () => {
	const lines = ['PATCH /api/2.0/jobs/7', '> * Host: dbc.example', '> {"size": 3}', '< HTTP/2.0 400 Bad Request'];
	expect(callsIn(whole([...lines, '< {"error_code": "INVALID_STATE", "message": "busy"}']))).toMatchObject([
		{url: 'dbc.example/api/2.0/jobs/7', status: 400, errorCode: 'INVALID_STATE', ms: null, requestBody: '{"size": 3}'},
	]);
});

describe("go-retryablehttp's notices", () => {
	const url = 'https://api.example/things';

	it('are attempts of the request that was dumped', () => {
		const path = logOf(
			banner('plan'),
			relayed(['AzureRM Request: ', ...request]),
			plugin(`[DEBUG] POST ${url}`),
			plugin(`[DEBUG] POST ${url} (status: 429): retrying in 1m30s (4 left)`, 1),
			relayed([`AzureRM Response for ${url}: `, ...response(201)], 92),
		);
		expect(json('calls', path).http).toMatchObject([{status: 429}, {status: 201, attempt: 2, ms: 1000}]);
		expect(text('summary', path)).toContain('Backoff took 1m 30s');
	});

	it('show a failure on the network, and never an open request', () => {
		const calls = callsIn(
			record('DEBUG', `GET ${url}`),
			record('TRACE', `HTTP client GET request to ${url}`),
			record('ERR', `GET ${url} request failed: connection refused`),
			record('DEBUG', `GET ${url}: retrying in 1s (1 left)`),
		);
		expect(calls).toMatchObject([{outcome: 'unreached', errorMessage: 'connection refused'}, {outcome: 'sent'}]);
	});
});

it('joins a record that the relay split', () => {
	const member = {'@caller': 'a.go:1', '@level': 'error', '@message': 'Response contains error diagnostic'};
	const detail = `${'word '.repeat(20_000)}the real cause`;
	const told = {'@timestamp': '2024-01-01T00:00:00.000000Z', diagnostic_detail: detail, diagnostic_summary: 'It broke'};
	const pieces = JSON.stringify({...member, ...told, tf_req_id: '1'}).match(/.{1,65536}/g) ?? [];
	const path = logOf(
		banner('apply'),
		pieces.map(piece => plugin(piece)),
		record('ERROR', 'vertex "cloud_a.a" error: It broke'),
	);
	expect(text('summary', path, '--all')).toContain('the real cause');
});

it('ends a dump that has no end mark at the next structured record', () => {
	const calls = callsIn(
		relayed(['AzureRM Request: ', ...request]),
		relayed(['AzureRM Response for https://api.example/things: ', ...response(200)]),
		fields('Called downstream', 'tf_req_id=1'),
		plugin('a stray line'),
	);
	expect(calls).toMatchObject([{responseBody: '{}'}]);
});

it('keeps an XML body whole where Terraform 1.5 leaves its quotes bare', () => {
	const body = '<?xml version="1.0" encoding="UTF-8"?><Error><Code>Busy</Code></Error>';
	const calls = callsIn(
		fields('HTTP Request Sent', 'http.method=PUT http.url=https://api.example/ tf_req_id=1'),
		fields('HTTP Response Received', `http.response.body="${body}" http.status_code=503 tf_req_id=1`),
	);
	expect(calls).toMatchObject([{responseBody: body, errorCode: 'Busy'}]);
});

describe('a call in full', () => {
	it("takes no part of a header's value for another header", () => {
		const sent = 'tf_http_req_method=GET tf_http_req_uri=/things Accept="a, Level=2" Host=api.example';
		const log = logOf(banner('apply'), plugin(`Sending HTTP Request: ${sent} tf_http_trans_id=1`));
		const shown = text('calls', log, '--bodies');
		expect(shown).toContain('Accept: a, Level=2');
		expect(shown).not.toContain('Level: ');
	});

	it.each([
		['400 Bad Request', '400 Bad Request'],
		['401 Wrong key hunter2', '401'],
	])('is shared with the status %s as %s', (status, shared) => {
		const log = logOf(banner('apply'), relayed(['Request:', ...request]), relayed(['Response:', `HTTP/1.1 ${status}`]));
		expect(text('redact', log)).toMatch(new RegExp(`HTTP/1.1 ${shared}$`, 'm'));
	});
});
