import {readFileSync} from 'node:fs';
import {gunzipSync} from 'node:zlib';
import {describe, expect, it} from 'vitest';
import {json, text} from '../helpers/cli.ts';
import {key, openExplorer} from '../helpers/explorer.tsx';
import {openPath} from '../helpers/logs.ts';

// What happens in it is set by examples/shop and scripts/fixtures/demo-proxy.ts.
const demo = 'examples/shop.log.gz';
const log = gunzipSync(readFileSync(demo)).toString();
const bucket = 'module.storage.aws_s3_bucket.receipts';
const natGateway = 'module.network.aws_nat_gateway.main';
const parameter = 'module.app.aws_ssm_parameter.egress_ip';
const launchConfiguration = 'module.app.aws_launch_configuration.web';
const cascade = [
	'module.app.aws_security_group.web',
	launchConfiguration,
	'module.app.aws_autoscaling_group.web',
	'module.app.aws_autoscaling_policy.scale_up',
];

describe('the commands', () => {
	it.each([
		['steps', [], 'TransitiveReduction'],
		['graph', [], launchConfiguration],
		['deps', ['launch conf', '--format', 'drawing'], natGateway],
		['find', ['lanch conf'], launchConfiguration],
		['why', ['autoscaling_group', 'nat_gateway'], parameter],
		['history', ['nat_gateway'], 'DescribeNatGateways'],
		['diff', ['--build', 'plan', '--build', 'apply'], '+ module.app.aws_security_group.web (destroy)'],
		['providers', [], 'us-east-1'],
		['log', ['--level', 'error'], 'BucketAlreadyExists'],
		['redact', [], 'Terraform version: 1.15.5'],
	])('%s answers', (command, args, answer) => {
		expect(text(command, demo, ...args)).toContain(answer);
	});

	it("summary gives the API's error and what it held up", () => {
		const [, requestId] = /Error: creating S3 Bucket .* RequestID: (\w+)/.exec(log) ?? [];
		const call = {operation: 'CreateBucket', status: 409, errorCode: 'BucketAlreadyExists', requestId};
		const skipped = ['module.storage.aws_s3_bucket_versioning.receipts', 'module.app.aws_iam_role_policy.receipts'];
		expect(json('summary', demo).runs).toMatchObject([
			{
				outcome: 'failed',
				exitStatus: 1,
				findings: [
					{kind: 'error', nodes: [bucket], errors: [{call}], skipped: expect.arrayContaining(skipped)},
					{kind: 'retry', nodes: [parameter], throttled: true},
				],
			},
		]);
	});

	it('changes follows the cascade', () => {
		const {changes} = JSON.parse(text('changes', demo, '--json'));
		expect(changes.slice(0, cascade.length)).toMatchObject(
			cascade.map((address, level) => ({address, action: 'replace', cause: cascade[level - 1] ?? null})),
		);
	});

	it('calls has each attempt of the throttled call', () => {
		const attempts = json('calls', demo).http.filter(({operation}) => operation === 'PutParameter');
		expect(attempts).toMatchObject(
			[400, 400, 400, 200].map((status, index) => ({status, attempt: index + 1, inferredResource: parameter})),
		);
	});

	it('timeline puts the polled and the throttled resource on the critical path', () => {
		expect(json('timeline', demo).criticalPath).toEqual(expect.arrayContaining([natGateway, parameter]));
	});
});

describe('the explorer', () => {
	it("copies the launch configuration's chain with the README's keys", async () => {
		const copied = openExplorer(await openPath(demo))
			.press('/launch conf', key.enter, 'y')
			.copied();
		expect(copied).toContain(`Dependencies of ${launchConfiguration}\n`);
		for (const link of [parameter, natGateway, 'module.network.aws_vpc.main']) expect(copied).toContain(link);
	});

	it.each([
		['1', 'aws_autoscaling_group.web'],
		['2', 'BucketAlreadyExists'],
		['3', 'nat_gateway'],
		['4', 'Terraform version'],
		['5', 'PutParameter'],
		['6', 'scale_up'],
	])('view %s has something to show at 80x24', async (view, shown) => {
		const explorer = openExplorer(await openPath(demo), {columns: 80, rows: 24});
		expect(explorer.press(view, key.home).screen()).toContain(shown);
	});
});
