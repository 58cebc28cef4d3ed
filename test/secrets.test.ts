import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {Hints} from '../source/secrets/hints.ts';
import {CONTEXT_LINES, Masker, maskArguments, maskName, maskText} from '../source/secrets/masker.ts';

// In these samples «…» marks what must be masked; everything else must survive.
const plain = (sample: string) => sample.replace(/[«»]/g, '');
const masked = (sample: string) => sample.replace(/«[^»]*»/g, 'REDACTED');
const withoutHashes = (text: string) => text.replace(/REDACTED-[0-9a-f]{8}/g, 'REDACTED');

function expectMasking(sample: string) {
	const result = maskText(plain(sample));
	expect(withoutHashes(result)).toBe(masked(sample));
	expect(maskText(result)).toBe(result);
}

/** A string as Go writes it in JSON. */
const goJson = (text: string) =>
	JSON.stringify(text).replace(/[<>&]/g, character => `\\u00${character.charCodeAt(0).toString(16)}`);
const record = (message: string, fields = '') =>
	`{"@level":"debug","@message":${goJson(message)},"@module":"provider.demo"${fields}}`;

const CORE = '2025-03-04T05:06:07.123Z [TRACE] ';
const PLUGIN = '2025-03-04T05:06:07.123Z [DEBUG] provider.terraform-provider-demo_v1.0.0: ';

// Built from parts, so that secret scanners do not take this file for a leak.
const fake = (length: number) => 'Fake0'.repeat(length).slice(0, length);
const AWS_KEY = `AKIA${fake(16).toUpperCase()}`;
const GITHUB_TOKEN = `ghp_${fake(36)}`;
const JWT = `eyJ${fake(20)}.eyJ${fake(30)}.${fake(40)}`;
const BEGIN = ['-----BEGIN RSA', 'PRIVATE KEY-----'].join(' ');
const END = '-----END RSA PRIVATE KEY-----';

const SECRETS = [
	'Authorization: Bearer «fake»',
	'Authorization: «fake»',
	'Proxy-Authorization: Basic «ZmFrZQ==»',
	'Authorization: AWS4-HMAC-SHA256 Credential=«FAKE»/20250304/us-east-1/iam/aws4_request, SignedHeaders=host;x-amz-security-token, Signature=«00ff»',
	'Cookie: «a=fake; b=fake»',
	'X-Api-Key: «fake»',
	'X-Vault-Token: «fake»',
	'Private-Token: «fake»',
	'grant_type=client_credentials&client_assertion=«fake»&scope=api',
	'Action=AssumeRoleWithSAML&SAMLAssertion=«fake»&Version=2011-06-15',
	`git::https://«${fake(40)}»@git.example.test/infra.git and https://deploy@git.example.test/infra.git`,
	`GET https://example.test/v1/zones?key=«${fake(32)}»&page=2 and https://example.test/kv?key=terraform_state`,
	'curl -u admin:«fake» https://example.test',
	'{"role_id":"deploy","secret_id":"«00000000-0000-4000-8000-000000000000»"} secret_id=prod/database',
	`curl -H "Authorization: Bearer «fake»" -H 'X-Api-Key: «fake»' https://example.test`,
	'err="bad cookie: «a=b»" password=«fake»',
	'Sent: http.request.header.authorization="Bearer «fake»" http.request.header.x_api_key=«fake» http.method=GET',
	'http.Header{"Authorization":[]string{"Bearer «fake»"}, "Accept":[]string{"*/*"}}',
	'map[Accept:[*/*] Authorization:[Bearer «fake»]]',
	'{"Set-Cookie":["«a=fake»","«b=fake»"],"Vary":["Origin"]}',
	`the key «${AWS_KEY}» is not known`,
	`cloning with «${GITHUB_TOKEN}» and «glpat-${fake(20)}» and «xoxb-1${fake(20)}» and «hvs.${fake(30)}»`,
	`using «${fake(14)}.atlasv1.${fake(60)}», «ya29.${fake(40)}», «AIza${fake(35)}» or «${JWT}».`,
	`POST https://hooks.slack.com/services/«T0/B0/${fake(24)}» failed`,
	'GET /b?X-Amz-Credential=«FAKE»%2F20250304%2Fs3&X-Amz-Signature=«00ff»&X-Amz-Expires=60 HTTP/1.1',
	'AzureRM Response for https://a.example.test/c?sv=2020&sig=«fake%3D»&sp=r: ',
	'AzureRM Response for https://a.example.test/c?sv=2020&sig=«fake%3D»: ',
	'dial postgres://admin:«fa@ke»@db.example.test:5432/app: refused',
	'dial admin:«fake»@tcp(db:3306)/app',
	'Server=db;User Id=sa;Password=«fake words»;Encrypt=true',
	'AccountName=demo;AccountKey=«ZmFrZQ==»;EndpointSuffix=example.test',
	'Action=CreateDBInstance&MasterUserPassword=«fake%21»&Port=5432',
	'password=«fa,k;e&» user=demo',
	'TF_VAR_db_password=«fake» TF_TOKEN_app_terraform_io=«fake» AWS_REGION=us-east-1',
	'login --password «fake» --user demo',
	String.raw`{"user":"demo","password":"«fa\"ke\\»","client_secret": "«fake»","port":1}`,
	String.raw`{"Name":"db","SecretString":"«{\"a\":\"fake\"}»"}`,
	'{"Name":"/db","Value":"«fake»","Type":"SecureString"}',
	'[{"name":"DB_PASSWORD","value":"«fake»"},{"name":"PORT","value":"5432"}]',
	'{"keys":[{"keyName":"key1","value":"«fake»"}]}',
	'<Credentials><SecretAccessKey>«fake»</SecretAccessKey><SessionToken>«fake»</SessionToken><Arn>a</Arn></Credentials>',
	'<a:Password><![CDATA[«fa<ke»]]></a:Password>',
	'<wsse:Password Type="text">«fake»</wsse:Password>',
	'  12:   password = "«fake»"',
	'    │ var.db_password is "«fake»"',
	'      ~ password = "«old»" -> "«new»"',
	'  master.0.password:  "" => "«fake»" (forces new resource)',
	'  password = «fake words»',
	'password: «fake words»',
	'connecting with password: «fake123»',
	'{User:demo Password:«fake» Port:1}',
	'Attributes:map[string]string{"id":"db-1", "password":"«fake»"}',
	'"password":*terraform.ResourceAttrDiff{Old:"«old»", New:"«new»", NewComputed:false, NewRemoved:false, NewExtra:"«new»", Type:0x0}',
	'map[string]cty.Value{"token":cty.StringVal("«fake»")}',
	'      - .password: planned value cty.StringVal("«fake»") for a non-computed attribute',
	'      - .password: planned value cty.StringVal("«new»") does not match config value cty.StringVal("«old»")',
	'body="{"password":"«fake»","id":"1"}" tf_rpc=Configure',
	`key: ${BEGIN} «${fake(64)} ${fake(20)}» ${END}`,
	String.raw`CLI args: []string{"terraform", "apply", "-var", "a=«two words»", "-var=b=«[\"x\"]»", "--var", "c=«1»", "-var-file=a.tfvars"}`,
	'CLI command args: []string{"init", "-backend-config=key=«fake»", "-backend-config", "prod.hcl"}',
	`TF_CLI_ARGS_plan value: "-var a=«fake» -var 'b=«two words»' -no-color"`,
	'TF_CLI_ARGS value: "-var=a=«fake» -no-color"',
	'Running command: terraform apply -var a=«two words» -var=b=«fake» -auto-approve',
];

const INNOCENT = [
	'aws_secretsmanager_secret.password: Creating...',
	'aws_secretsmanager_secret.password: Creation complete after 1s [id=abc123]',
	'var.password (expand)',
	'random_password.db -> x',
	'token - *terraform.NodeX',
	'vertex "var.password": starting visit (*terraform.NodeRootVariable)',
	String.raw`vertex "a.b[\"password=x\"]": visit complete`,
	'a.b["token: abc123def"] - *terraform.NodeX',
	'a.b["-var x=y"] - *terraform.NodeX',
	'module.hvs.aws_instance.a_name_that_goes_on_and_on - *terraform.NodeX',
	'ReferenceTransformer: "output.token" references: [var.secret local.api_key]',
	'CBDEdgeTransformer: inverting edge: a.password => b.token',
	'InvalidClientTokenId: The security token included in the request is invalid.',
	'ExpiredToken: The security token included in the request is expired',
	'cannot load credentials: profile1 not found',
	'cannot refresh token: connection refused',
	'oauth2: cannot fetch token: 401 Unauthorized',
	'Retrieved credentials: tf_aws.credentials_source="SharedConfigCredentials: /home/ci/.aws/credentials"',
	'{"SecretId":"arn:aws:secretsmanager:us-west-1:111122223333:secret:app/password-2f3d"}',
	'{"NextToken":"abc1","nextPageToken":"abc1","ClientToken":"abc1","ClientRequestToken":"abc1","KmsKeyId":"abc1"}',
	'{"password":null,"require_password":true,"token":"","secret":{"name":"a"},"Key":"Name","Value":"web"}',
	'{"Name":"/db","Type":"String","Value":"abc1"}',
	'password = var.password',
	'password = (sensitive value)',
	'password: "" => "<computed>"',
	'Config{DisableCheckpointSignature:false}',
	'tf_req_id=1f2e tf_resource_type=aws_secretsmanager_secret tf_attribute_path=password aws.s3.key=a/b.tfstate',
	'GET http://localhost:8080?user=a@example.test git::ssh://git@example.test:org/repo',
	'HTTP/1.1 401 Unauthorized',
	'Www-Authenticate: Bearer realm="example"',
	'pass <token> to log in',
	`expected ${BEGIN} at the start`,
];

const SEVERAL_LINES = [
	[BEGIN, `«${fake(64)}»`, `«${fake(64)}»`, '«Fake»', END, 'root'],
	['<SessionToken>', `«${fake(40)}»`, '«Fake»</SessionToken>', '<Arn>a</Arn>'],
	[`{"token": "«${fake(40)}»`, `«${fake(40)}»`, '«Fake»",', '"id": "a"}'],
	[`X-Amz-Security-Token: «${fake(60)}»`, `«${fake(60)}»`, '«Fake==»', 'Accept-Encoding: gzip'],
	['{', '"password":', '"«fake»",', '"id": "a"', '}'],
	['{', '"Type": "SecureString",', '"Value": "«fake»",', '"Version": 1', '},', '{', '"Value": "kept"', '}'],
	['{', '"name": "API_TOKEN",', '"value": "«fake»"', '}'],
	['password = <<EOT', '«two words»', 'EOT', 'id = 1'],
	['password: |', '  «two words»', '  «more»', 'user: demo'],
];

const WRAPPERS: Record<string, (line: string) => string> = {
	bare: line => line,
	relayed: line => PLUGIN + line,
	'relayed with its own clock': line => `${PLUGIN}${line}: timestamp=2025-03-04T05:06:07.123Z`,
	'hclog value': line => `  | ${line}`,
	CRLF: line => `${PLUGIN}${line}\r`,
	gist: line => `| 2016/07/26 22:32:03 [DEBUG] terraform-provider-aws: ${line} | |`,
	GitHub: line => `deploy\tTerraform Apply\t2025-03-04T05:06:07.1234567Z ${PLUGIN}${line}`,
	GitLab: line => `2025-03-04T05:06:07.123456Z 01E ${PLUGIN}${line}`,
	Jenkins: line => `[2025-03-04T05:06:07.123Z] ${line}`,
	Compose: line => `terraform-1  | ${line}`,
	coloured: line => `\x1b[31m${PLUGIN}${line}\x1b[0m`,
	Terragrunt: line =>
		`\x1b[0;90m07:18:26.819\x1b[0m \x1b[0;31mSTDERR\x1b[0m \x1b[0;38;5;66m[beta] \x1b[0m\x1b[0;36mtofu: \x1b[0m${line}`,
	JSON: line => record(line),
	'JSON inside Terragrunt JSON': line => `{"time":"2025", "level":"stderr", "msg":${goJson(`${record(line)}\n`)}}`,
};

describe.each(Object.entries(WRAPPERS))('%s lines', (_name, wrap) => {
	test('mask secrets and nothing around them', () => {
		for (const sample of SECRETS) expectMasking(wrap(sample));
	});

	test('keep what people debug with', () => {
		for (const sample of INNOCENT) expectMasking(wrap(sample));
	});

	test('mask a value on each of its lines', () => {
		for (const lines of SEVERAL_LINES) expectMasking(lines.map(wrap).join('\n'));
	});
});

describe('quoted values', () => {
	test('are searched in any field of a JSON record', () => {
		for (const sample of [...SECRETS, ...SEVERAL_LINES.map(lines => lines.join('\n'))]) {
			expectMasking(record('HTTP Request Sent', `,"http.request.body":${goJson(sample)}`));
		}
	});

	test('are masked by the name of their JSON field', () => {
		expectMasking(
			record('Sent', ',"http.request.header.authorization":"Bearer «fake»","prompt":"password=","tf_rpc":"Read"'),
		);
		expectMasking('{"time":"2025", "tf-command-args":["apply","-var","a=«fake»","-var=b=«fake»"], "msg":"x"}');
	});

	test('are searched in hclog fields', () => {
		expectMasking(String.raw`${PLUGIN}Sent: body="{\"password\":\"«fake»\",\"id\":\"1\"}" tf_rpc=Read`);
	});

	test('leave JSON valid when a number is masked', () => {
		expect(JSON.parse(maskText(record('{"password":123456}')))['@message']).toBe('{"password":"REDACTED"}');
	});

	test('leave any JSON record valid', () => {
		const piece = fc.constantFrom(
			...`password token: = : " ' \\ \n , < > / [ ] { 1234 x -var a= ://u: @h`.split(' '),
			' ',
			BEGIN,
			JWT,
		);
		const text = fc.array(piece, {maxLength: 14}).map(pieces => pieces.join(''));
		const isValid = (message: string, name: string, value: string) => {
			JSON.parse(maskText(record(message, `,${goJson(name)}:${goJson(value)},"z":[${goJson(message)},1]`)));
		};
		fc.assert(fc.property(text, text, text, isValid), {seed: 1, numRuns: 3000});
	});
});

describe('values on several lines', () => {
	test('end with their hclog block', () => {
		expectMasking(
			[`${PLUGIN}Configured:`, '  password=', '  | «two words»', '  | «more»', '   tf_rpc=Configure'].join('\n'),
		);
	});

	test('go on past the lines of other writers', () => {
		expectMasking([PLUGIN + BEGIN, `${CORE}root`, `${PLUGIN}«${fake(64)}»`, PLUGIN + END].join('\n'));
		const unit = (name: string, line: string) => `07:18:29.379 STDERR [${name}] tofu: ${line}`;
		expectMasking([unit('a', BEGIN), unit('b', 'root'), unit('a', `«${fake(64)}»`), unit('a', END)].join('\n'));
	});

	test('do not swallow the log when a body is cut short', () => {
		for (const cut of ['{"token":"«fake»', '<Password>«fake»', `${BEGIN}\n  | «${fake(64)}»`]) {
			expectMasking(
				['  body=', `  | ${cut}`, '   a="b" tf_req_id=1', `${CORE}Graph after step X:`, '', 'root'].join('\n'),
			);
		}
	});

	test('look the same to a reader that starts CONTEXT_LINES earlier', () => {
		const lines = [BEGIN, ...Array<string>(CONTEXT_LINES + 5).fill(fake(64)), ...SEVERAL_LINES.flat().map(plain)];
		const fullPass = maskText(lines.join('\n')).split('\n');
		expect(fullPass[CONTEXT_LINES]).toBe('REDACTED');
		for (const [index, expected] of fullPass.entries()) {
			const window = lines.slice(Math.max(0, index - CONTEXT_LINES), index + 1);
			expect(maskText(window.join('\n')).split('\n').at(-1)).toBe(expected);
		}
	});
});

test('counts each value once, by kind', () => {
	const masker = new Masker();
	const lines = [
		BEGIN,
		fake(64),
		fake(64),
		END,
		'X-Amz-Security-Token: fake',
		'password=a db_password=b',
		'password=REDACTED',
	];
	for (const line of lines) masker.line(line);
	expect(Object.fromEntries(masker.counts)).toEqual({'private key': 1, 'session token': 1, password: 2});
});

describe('maskName', () => {
	test('keeps distinct tokens distinct', () => {
		expect(maskName(`a.b["${AWS_KEY}"]`)).toMatch(/^a\.b\["REDACTED-[0-9a-f]{8}"\]$/);
		expect(maskName(`a.b["${GITHUB_TOKEN}1"]`)).not.toBe(maskName(`a.b["${GITHUB_TOKEN}2"]`));
	});

	test('leaves everything but tokens', () => {
		expect(maskName('a.password["password=x"] (expand)')).toBe('a.password["password=x"] (expand)');
	});

	test.each([AWS_KEY, JWT, `token=${GITHUB_TOKEN}`, String.raw`https://u:f&a\\ke@h/?token=x`])(
		'agrees with the log on %s',
		key => {
			const name = `module.m["${key}"].a.b (expand)`;
			const safeName = maskName(name);
			expect(safeName).not.toBe(name);
			expect(maskName(safeName)).toBe(safeName);
			const lines = [
				(node: string) => `  ${node} - *terraform.NodeX`,
				(node: string) => `vertex ${JSON.stringify(node)}: visit complete`,
			];
			for (const line of lines) {
				for (const wrap of Object.values(WRAPPERS)) expect(maskText(wrap(line(name)))).toBe(wrap(line(safeName)));
			}
		},
	);
});

test('maskArguments keeps names, files and other flags', () => {
	const args = [
		'apply',
		'-var',
		'a=«x=y z»',
		'-var=b=«x»',
		'--var',
		'c=«x»',
		'-backend-config=d=«x»',
		'-backend-config',
		'prod.hcl',
	];
	args.push('-var-file=a.tfvars', '-target=a.password', '-from-module=https://u:«fake»@example.test');
	expect(maskArguments(args.map(plain)).map(withoutHashes)).toEqual(args.map(masked));
});

test.each(['a', ' ', '\\', '"', 'token:', 'token="', '<token>', 'eyJ', '://a:', '-var ', 'value='])(
	'survives a long run of %j',
	piece => {
		const result = maskText(`password=fake ${piece.repeat(400_000 / piece.length)} ${AWS_KEY}`);
		expect(result.startsWith('password=REDACTED ')).toBe(true);
		expect(result.includes(AWS_KEY)).toBe(false);
	},
);

describe('hints', () => {
	const hints = ['key', '[78]Q~|a[ks]ia', String.raw`ya29\.`, '://'];

	test('are found wherever the plain regular expression finds them', () => {
		const piece = fc.constantFrom(
			'k',
			'KE',
			'y',
			'Y',
			'7',
			'8q',
			'~',
			'AS',
			'ia',
			'ya29',
			'.',
			':/',
			'/',
			'ū',
			'\v',
			'😀',
		);
		const property = fc.property(fc.array(piece), fc.constantFrom(0, 4093, 4094, 4095, 8191), (pieces, before) => {
			const text = ' '.repeat(before) + pieces.join('');
			expect(new Hints(hints).areIn(text)).toBe(new RegExp(hints.join('|'), 'i').test(text));
		});
		fc.assert(property, {seed: 7, numRuns: 3000});
	});

	test.each(['ab', 'abc|d', 'ab?cd', '(?:abc)', 'a.c'])('refuse %s, which they could miss', hint => {
		expect(() => new Hints([hint])).toThrow('Not a plain hint');
	});
});
