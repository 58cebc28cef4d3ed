import {header, xmlText} from './defaults.ts';
import type {Provider} from './provider.ts';

const refusal = /User: (?<principal>\S+) is not authorized to perform:? (?<action>[\w-]+:\w+)/;
const refusedResource = / on resource: (?<resource>.+?)(?= because | with an explicit |[.,]?$|\. )/;

export const aws: Provider = {
	names: /^(?:aws|awscc|backend-s3)$/,
	errorCodes: [/"__type": ?"(?:[\w.]{1,200}#)?([\w.-]{1,99})/, /^x-amzn-errortype: *(\w+)/im],
	requestIds: [header('x-amzn-requestid|x-amz-request-id')],
	throttling: [/^(?:SlowDown|ProvisionedThroughputExceeded|PriorRequestNotComplete)/],
	absence: [/NotFound|NoSuch|NonExistent|DoesNotExist/],
	reads: [/^(?:Get|Describe|List|Head)/],
	states: [
		/<\w*([sS]tate)>\s*<code>\d+<\/code>\s*<name>([\w-]+)</,
		/<(\w{0,40}(?:[sS]tate|[sS]tatus))>([\w -]{1,60})</,
	],
	denials: [new RegExp(`${refusal.source}(?:${refusedResource.source})?`, 'm')],
	identityMessages: {
		'Using profile': ({field}) => ({profile: field('tf_aws.profile')}),
		'Setting profile': ({field}) => ({profile: field('tf_aws.profile')}),
		'Retrieved credentials': ({field}) => ({credentials: field('tf_aws.credentials_source')}),
		'Retrieved initial credentials': ({field}) => ({firstCredentials: field('tf_aws.credentials_source')}),
		'Assuming IAM Role': ({field}) => ({
			role: field('tf_aws.assume_role.role_arn') ?? field('tf_aws.assume_role_with_web_identity.role_arn'),
		}),
		'AWS Auth provider used: ': ({rest}) => ({credentials: rest.replaceAll('"', '')}),
	},
	identityIn({field, body}) {
		const principal = body.includes('<GetCallerIdentityResult>') ? xmlText('Arn').exec(body)?.[1] : undefined;
		const region = field('aws.region');
		return {principal, account: principal?.split(':')[4], region: region === 'aws-global' ? undefined : region};
	},
	ignoresProfile: ({profile, credentials = '', firstCredentials = credentials}) =>
		profile !== undefined && /^Env(?:ConfigCredentials|Provider)/.test(firstCredentials),
	credentialSources: [
		[/^Env/, 'keys in the environment'],
		[/^Static/, 'keys in the configuration'],
		[/^Shared/, 'a shared credentials file'],
		[/^AssumeRole/, 'an assumed role'],
		[/^WebIdentity/, 'a web identity token'],
		[/^SSO/, 'single sign-on'],
		[/^EC2Role/, "the instance's role"],
		[/^CredentialsEndpoint/, "the container's role"],
		[/^Process/, 'a credential process'],
	],
};
