import {describe, expect, it} from 'vitest';
import {json, text, tftrace} from '../helpers/cli.ts';
import {tempFile} from '../helpers/logs.ts';
import {applyOf, banner, fails, logOf, record, shutdown, skips, starts, vertex} from './synthetic.ts';

const secrets = {
	argument: 'correct-horse-battery',
	inName: `ghp_${'a1B2'.repeat(9)}`,
	inError: 'Tr0ub4dor-and-3',
	inUrl: 'c2lnbmF0dXJlLXZhbHVl',
	inHeader: 'bearer-0123456789abcdef',
};
const escapes = '\x1B]52;c;aGk=\x07\x1B[2J\x9B31m\u202E';
const unsafe = /[\0-\x08\x0B-\x1F\x7F-\x9F\u202E]/;
const keyed = `t.key["${secrets.inName}"]`;
const escaped = `t.odd["${escapes}"]`;
const plugin = (message: string) => record('DEBUG', `provider.terraform-provider-t_v1.0.0: ${message}`);

function plantedLog(): string {
	const exchange = (id: number) => [
		plugin(
			'Sending HTTP Request: tf_http_req_method=GET ' +
				`tf_http_req_uri=https://api.example/a\x1B[2J?sig=${secrets.inUrl} ` +
				`Authorization="Bearer ${secrets.inHeader}" tf_http_trans_id=${id}`,
		),
		plugin(`Received HTTP Response: tf_http_trans_id=${id} tf_http_res_status_code=503`),
	];
	return logOf(
		banner('apply', '1.5.7', '-var', `db_password=${secrets.argument}`),
		applyOf({'t.top': [keyed], [keyed]: [escaped], [escaped]: ['t.base']}),
		[starts('t.base'), vertex('t.base', 'visit complete'), starts(keyed), ...exchange(1), ...exchange(2)],
		fails(keyed, `cannot reach postgres://admin:${secrets.inError}@db.example/shop ${escapes}`),
		[vertex(keyed, 'visit complete, with errors'), skips('t.top'), shutdown],
	);
}

const plain = ['text', 'markdown', 'json'];
const drawn = [...plain, 'dot', 'mermaid'];
const invocations: [args: string[], formats: string[]][] = [
	[['summary'], plain],
	[['steps', '--all'], plain],
	[['graph'], drawn],
	[
		['deps', 't.top'],
		[...drawn, 'targets'],
	],
	[['deps', 't.base', '--raw', '--reverse'], drawn],
	[['find', 't'], plain],
	[['why', 't.top', 't.base'], drawn],
	[['history', 't.key'], plain],
	[['diff', '--step', 'Reference'], plain],
	[['timeline'], [...drawn, 'trace']],
	[['calls', '--all'], plain],
	[['log'], ['text', 'json']],
];

function expectSafe(output: string): void {
	// Mermaid spells some characters as entity codes.
	const decoded = output.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));
	for (const secret of Object.values(secrets)) expect(decoded).not.toContain(secret);
	expect(decoded).not.toMatch(unsafe);
}

describe('planted secrets and escape sequences', () => {
	it.each(invocations.flatMap(([args, formats]) => formats.map(format => [...args, '--format', format].join(' '))))(
		'stay out of %s',
		line => {
			const [command = '', ...rest] = line.split(' ');
			expectSafe(text(command, plantedLog(), ...rest));
		},
	);

	it('stay out of a list of candidates', () => {
		const {status, stderr} = tftrace('deps', plantedLog(), 't');
		expect(status).toBe(1);
		expectSafe(stderr);
	});

	it('--reveal shows the secrets, and still disarms the escapes', () => {
		const log = text('log', plantedLog(), '--reveal');
		for (const secret of Object.values(secrets)) expect(log).toContain(secret);
		const report = text('summary', plantedLog(), '--reveal', '--format', 'markdown');
		for (const secret of [secrets.argument, secrets.inName, secrets.inError]) expect(report).toContain(secret);
		expect(log + report).not.toMatch(unsafe);
	});
});

describe('redact', () => {
	it('masks line for line, and counts what it masked', () => {
		const path = plantedLog();
		const {stdout, stderr} = tftrace('redact', path);
		expectSafe(stdout);
		expect(stdout.split('\n')).toHaveLength(text('log', path, '--reveal').split('\n').length);
		const [, total, kinds = ''] = /^Masked (\d+) values: (.*)\.$/m.exec(stderr) ?? [];
		expect(Number(total)).toBeGreaterThanOrEqual(Object.keys(secrets).length);
		expect(kinds.match(/\d+(?= ×)/g)?.reduce((sum, times) => sum + Number(times), 0)).toBe(Number(total));
	});

	it('leaves a log that gives the same answers', () => {
		const path = plantedLog();
		const copy = tempFile(text('redact', path));
		const verdict = (log: string) =>
			json('summary', log).runs.map(({outcome, failed, skipped, findings}) => [
				outcome,
				failed,
				skipped,
				findings.map(({line}) => line),
			]);
		const statuses = (log: string) => json('calls', log).http.map(({line, status}) => [line, status]);
		expect(verdict(copy)).toEqual(verdict(path));
		expect(statuses(copy)).toEqual(statuses(path));
		expect(json('graph', copy).edges).toEqual(json('graph', path).edges);
	});
});
