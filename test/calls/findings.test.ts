import {describe, expect, it} from 'vitest';
import {banner, logOf} from '../answers/synthetic.ts';
import {json, text} from '../helpers/cli.ts';
import {applies, applyWalk, dashes, errs, requestDump, responseDump, writerOf} from './logs.ts';

const applyLog = (...lines: (string | string[])[]) => logOf(banner('apply'), applyWalk, ...lines);
const summaryOf = (path: string) => text('summary', path, '--all').replace(/\s+/g, ' ');

describe('Google', () => {
	const {whole} = writerOf('google');
	const host = 'compute.googleapis.com';
	const sent = (line: string, seconds = 0, body = '') =>
		whole(
			['Google API Request Details:', `---[ REQUEST ]${dashes}`, ...requestDump(line, host, body), dashes],
			seconds,
		);
	const answered = (status: number, body: object, seconds = 0) =>
		whole(
			[
				'Google API Response Details:',
				`---[ RESPONSE ]${dashes}`,
				...responseDump(status, JSON.stringify(body, null, 2)),
				dashes,
			],
			seconds,
		);
	const failure = (message: string, reason: string) => ({
		error: {code: 403, message, errors: [{message, domain: 'global', reason}], status: 'PERMISSION_DENIED'},
	});
	const create = sent('POST /compute/v1/projects/shop/zones/b/instances?alt=json', 0, '{\n "name": "web"\n}');
	const refusal = "Required 'compute.instances.create' permission for 'projects/shop/zones/b/instances/web'";
	const refused = answered(403, failure(refusal, 'forbidden'));
	const web = 'google_compute_instance.web';

	it('gives an error its call, the denied action, and who was denied', () => {
		const identity = whole(['Terraform is using this identity: ci@shop.iam.example']);
		const path = applyLog(identity, applies(web), create, refused, errs(web, 'Error creating instance'));
		const summary = summaryOf(path);
		expect(summary).toMatch(/call: POST \S+zones\/b\/instances → 403 PERMISSION_DENIED/);
		expect(summary).toContain(`the API said: ${refusal}`);
		expect(summary).toContain('google acted as ci@shop.iam.example');
		expect(summary).toContain('compute.instances.create on projects/shop/zones/b/instances/web');
	});

	it('never blames a status that is paired only by order', () => {
		const other = sent('GET /compute/v1/projects/shop');
		const path = applyLog(
			applies(web),
			create,
			other,
			refused,
			answered(200, {}),
			errs(web, 'Error creating instance'),
		);
		expect(summaryOf(path)).not.toContain('call:');
		expect(text('calls', path, '--all')).toContain('403 PERMISSION_DENIED (paired by order)');
	});

	it('knows a rate limit that comes as a 403', () => {
		const limited = answered(403, failure('Quota exceeded for quota metric', 'rateLimitExceeded'));
		expect(summaryOf(applyLog(applies(web), create, limited, create, answered(200, {})))).toContain(
			'2 times, throttled',
		);
	});

	it('says what a hang was polling', () => {
		const operation = {kind: 'compute#operation', name: 'operation-1', operationType: 'insert', status: 'RUNNING'};
		const polls = [10, 20, 40].flatMap(at => [
			sent('GET /compute/v1/operations/operation-1', at),
			answered(200, operation, at),
		]);
		expect(summaryOf(applyLog(applies(web), create, answered(200, operation), polls))).toContain(
			`polled GET ${host}/compute/v1/operations/operation-1 3 times in 30.0s; last: status RUNNING`,
		);
	});
});

describe('Azure', () => {
	const {relayed} = writerOf('azurerm');
	const target = '/subscriptions/0000/resourceGroups/shop/providers/Microsoft.Sql/servers/main?api-version=2023-08-01';
	const exchange = (method: string, status: number, body: object, seconds = 0) => [
		...relayed(['AzureRM Request: ', ...requestDump(`${method} ${target}`, 'management.azure.com')], seconds),
		...relayed(
			[
				`AzureRM Response for https://management.azure.com${target}: `,
				...responseDump(
					status,
					JSON.stringify(body),
					'X-Ms-Correlation-Request-Id: run',
					`X-Ms-Request-Id: id-${status}`,
				),
			],
			seconds,
		),
	];
	const absent = exchange('GET', 404, {
		error: {code: 'ResourceNotFound', message: "The Resource 'main' was not found."},
	});
	const server = 'azurerm_mssql_server.main';

	it('blames the refusal, and not the look that came before it', () => {
		const message =
			"The client 'ci' with object id '11' does not have authorization to perform action " +
			"'Microsoft.Sql/servers/write' over scope '/subscriptions/0000' or the scope is invalid.";
		const refused = exchange('PUT', 403, {error: {code: 'AuthorizationFailed', message}});
		const path = applyLog(applies(server), absent, refused, errs(server, 'creating Server'));
		expect(summaryOf(path)).toMatch(/call: PUT \S+servers\/main → 403 AuthorizationFailed .* request id: id-403/);
		expect(summaryOf(path)).toContain('ci may not: Microsoft.Sql/servers/write on /subscriptions/0000');
		expect(json('calls', path).http).toMatchObject([{outcome: 'absent'}, {outcome: 'failed'}]);
		expect(text('calls', path)).toContain('2 requests, 1 failed, 1 routine "not found"');
	});

	it('blames no call where the only failure is a routine look', () => {
		expect(summaryOf(applyLog(applies(server), absent, errs(server, 'the name is not valid')))).not.toContain('call:');
	});

	it('blames no call whose status the error contradicts', () => {
		const path = applyLog(applies(server), exchange('PUT', 500, {}), errs(server, 'unexpected status 409'));
		expect(summaryOf(path)).not.toContain('call:');
	});

	it('says what a timeout was polling', () => {
		const body = {name: 'main', properties: {state: 'Ready', provisioningState: 'Updating'}};
		const polls = [5, 65].flatMap(at => exchange('GET', 200, body, at));
		const path = applyLog(
			applies(server),
			exchange('PUT', 202, {}),
			polls,
			errs(server, 'context deadline exceeded', 70),
		);
		expect(summaryOf(path)).toContain('2 times in 1m 0s; last: provisioningState Updating');
	});
});

describe('Kubernetes', () => {
	const {fields} = writerOf('kubernetes');
	const sent = fields(
		'Sending HTTP Request',
		'Host=localhost tf_http_req_method=GET tf_http_req_uri=/api/v1/namespaces/team tf_http_trans_id=a',
	);
	const namespace = 'kubernetes_namespace_v1.team';

	it('reads a failure out of protobuf', () => {
		const body = String.raw`k8s\x00\n\x02v1\x12\x06Status\x12\aFailure\x1a\x11team is forbidden\"\tForbidden*\x00`;
		const answer = fields(
			'Received HTTP Response',
			`tf_http_res_body="${body}" tf_http_res_status_code=403 tf_http_trans_id=a`,
		);
		expect(json('calls', applyLog(sent, answer)).http).toMatchObject([
			{errorCode: 'Forbidden', errorMessage: 'team is forbidden'},
		]);
	});

	it("times each instance's polls from its own last answer, in the story of their resource", () => {
		const ask = (method: string, key: string, seconds: number) => {
			const id = `tf_http_trans_id=${key}${seconds}`;
			const uri = `tf_http_req_method=${method} tf_http_req_uri=/api/v1/namespaces/${key}`;
			return [
				fields('Sending HTTP Request', `Host=localhost ${uri} ${id}`, seconds),
				fields('Received HTTP Response', `tf_http_res_status_code=200 ${id}`, seconds),
			];
		};
		const begun = ['blue', 'green'].flatMap(key => applies(`${namespace}["${key}"]`));
		const polls = [10, 20].flatMap(seconds => [ask('GET', 'blue', seconds), ask('GET', 'green', seconds + 1)]);
		const story = text('history', applyLog(begun, ask('PUT', 'blue', 0), ask('PUT', 'green', 1), ...polls), namespace);
		expect(story).toMatch(/GET \S+blue × 2, 20\.0s\n.*GET \S+green × 2, 20\.0s/);
	});

	it('counts a refused connection as failed, not as open', () => {
		const error = 'Get "http://localhost/api/v1/namespaces/team": dial tcp 127.0.0.1:80: connect: connection refused';
		expect(json('calls', applyLog(applies(namespace), sent, errs(namespace, error))).http).toMatchObject([
			{outcome: 'unreached'},
		]);
	});
});

it("gives a provider's last words where it made no call", () => {
	const {said} = writerOf('acme');
	const words = [said('[DEBUG] disk needs 2 healthy replicas', 5), said('[TRACE] Waiting 10s before next try', 6)];
	expect(summaryOf(applyLog(applies('acme_disk.data'), words))).toContain('last said: disk needs 2 healthy replicas');
});

it("shows no URL's password, however short the name is made", () => {
	const {fields} = writerOf('acme');
	const attempt = [
		fields('HTTP Request Sent', 'http.method=PUT http.url=https://admin:Hunter2Hunter2@es.example/x tf_req_id=1'),
		fields('HTTP Response Received', 'http.status_code=429 tf_req_id=1'),
	];
	const path = applyLog(attempt, attempt);
	const outputs = [
		text('summary', path),
		text('calls', path),
		text('calls', path, '--bodies'),
		text('calls', path, '--json'),
	];
	for (const output of outputs) expect(output).toContain('es.example/x');
	expect(outputs.join('')).not.toContain('Hunter2');
});
