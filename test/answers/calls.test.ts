import {readFileSync} from 'node:fs';
import {describe, expect, it} from 'vitest';
import {json, text} from '../helpers/cli.ts';
import {fixturePath, fixtureText} from '../helpers/logs.ts';
import {banner, logOf, record} from './synthetic.ts';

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
		expect(http.at(-1)!.inferredResource).toBe('aws_cloudwatch_log_stream.unanswered');
	});

	it('show throttling as a finding', () => {
		expect(text('summary', path)).toContain('CreateLogGroup tried 4 times, throttled');
	});
});

const plugin = (message: string, seconds = 0) =>
	record('DEBUG', `provider.terraform-provider-cloud_v1.0.0: ${message}`, seconds);
const request = ['POST /things HTTP/1.1', 'Host: api.example', '', '{}'];
const response = (status: number) => [`HTTP/1.1 ${status} Status`, '', '{}'];
const dashes = '-'.repeat(53);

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
