import {expect, it} from 'vitest';
import {banner, logOf} from '../answers/synthetic.ts';
import {json, text} from '../helpers/cli.ts';
import {tempFile} from '../helpers/logs.ts';
import {applies, applyWalk, errs, writerOf} from './logs.ts';

const applyLog = (...lines: (string | string[])[]) => logOf(banner('apply'), applyWalk, ...lines);
const callsIn = (path: string) => json('calls', path, '--bodies').http;

const {whole} = writerOf('openstack');
const url = (name: string) => whole([`OpenStack Request URL: POST https://nova.example/v2/${name}`]);
const headers = (side: string) => whole([`OpenStack ${side} Headers:`, 'X-Openstack-Request-Id: req-1']);
const body = (side: string, member: string) => whole([`OpenStack ${side} Body: {`, `  ${member}`, '}']);
const code = (status: number) => whole([`OpenStack Response Code: ${status}`]);

it("gives an error the words of OpenStack's answer, and shares only those", () => {
	const server = 'openstack_compute_instance_v2.web';
	const path = applyLog(
		applies(server),
		[url('servers'), headers('Request'), whole(['other words']), body('Request', '"note": "tangerine"')],
		[code(403), headers('Response'), body('Response', '"message": "Quota exceeded for cores", "note": "tangerine"')],
		errs(server, 'Error creating server'),
	);
	expect(callsIn(path)).toMatchObject([{method: 'POST', status: 403, requestBody: '{\n  "note": "tangerine"\n}'}]);
	const copy = text('redact', path);
	expect(copy).not.toContain('tangerine');
	for (const each of [path, tempFile(copy)]) {
		expect(text('summary', each)).toContain('call: POST nova.example/v2/servers → 403');
		expect(text('summary', each)).toContain('the API said: Quota exceeded for cores');
	}
});

it('gives no request the body of one that overlaps it', () => {
	const path = applyLog(url('a'), url('b'), body('Request', '"of": "a"'), body('Request', '"of": "b"'));
	expect(callsIn(path)).toHaveLength(2);
	expect(JSON.stringify(callsIn(path)[1])).not.toContain('of\\"');
});

it("pairs Huawei's answers by their ids", () => {
	const huawei = writerOf('huaweicloud').whole;
	const sent = (id: number) =>
		huawei([`[17-${id}] API Request URL: GET https://iam.example/${id}`, 'API Request Headers:']);
	const status = (id: number, said: number) =>
		huawei([`[17-${id}] API Response Code: ${said}`, 'API Response Headers:']);
	const said = (id: number, words: string) => huawei([`[17-${id}] API Response Body: {"error_msg": "${words}"}`]);
	const path = applyLog(sent(1), sent(2), status(2, 401), status(1, 500), said(2, 'bad key'), said(1, 'down'));
	expect(callsIn(path)).toMatchObject([
		{status: 500, ms: null, responseBody: '{"error_msg": "down"}'},
		{status: 401, responseBody: '{"error_msg": "bad key"}'},
	]);
});
