import {expect, it} from 'vitest';
import {banner, logOf, record, starts, vertex} from '../answers/synthetic.ts';
import {text} from '../helpers/cli.ts';
import {writerOf} from './logs.ts';

const {fields} = writerOf('aws');
const provider = 'provider["registry.terraform.io/hashicorp/aws"]';
const later = (line: string, seconds: number) => line.replace(/^\S+/, record('', '', seconds).split(' ')[0] ?? '');

function configured(node: string, at: number, account: string, ...told: [message: string, fields: string][]): string[] {
	const rpc = `tf_req_id=rpc-${at} tf_rpc=ConfigureProvider`;
	const call = `rpc.method=STS/GetCallerIdentity aws.region=eu-west-1 ${rpc}`;
	const body = `<GetCallerIdentityResult><Arn>arn:aws:iam::${account}:user/ci</Arn></GetCallerIdentityResult>`;
	return [
		later(starts(node), at),
		fields('Received request', rpc, at + 2),
		...told.map(([message, own]) => fields(message, `${own} ${rpc}`, at + 2)),
		fields('HTTP Request Sent', `http.method=POST http.url=https://sts.example/ ${call}`, at + 2),
		fields('HTTP Response Received', `http.status_code=200 http.response.body="${body}" ${call}`, at + 2),
		fields('Served request', rpc, at + 3),
		later(vertex(node, 'visit complete'), at + 3),
	];
}

const profile: [string, string] = ['Using profile', 'tf_aws.profile=staging'];
const path = logOf(
	banner('plan'),
	record('TRACE', 'Meta.Backend: instantiated backend of type *gcs.Backend'),
	record('DEBUG', 'Starting graph walk: walkPlan'),
	configured(provider, 0, '111111111111', profile, [
		'Retrieved credentials',
		'tf_aws.credentials_source=EnvConfigCredentials',
	]),
	configured(`${provider}.prod`, 10, '222222222222', profile, [
		'Retrieved credentials',
		'tf_aws.credentials_source=SSOProvider',
	]),
);

it('tells who each configuration acted as, and where a profile lost', () => {
	const both = {version: '1.2.3', readyMs: 3000, configureMs: 1000, profile: 'staging', region: 'eu-west-1'};
	expect(JSON.parse(text('providers', path, '--json')).providers).toMatchObject([
		{...both, name: 'aws', account: '111111111111', profileIgnored: true},
		{...both, name: 'aws.prod', account: '222222222222', profileIgnored: false},
		{name: 'backend gcs', kind: 'backend', principal: null},
	]);
	expect(text('providers', path).match(/staging was set, but lost/g)).toHaveLength(1);
});

it('leaves identities out of the copy for other people', () => {
	expect(text('redact', path)).not.toMatch(/111111111111|staging/);
});
