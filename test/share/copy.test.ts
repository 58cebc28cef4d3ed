import {describe, expect, test, vi} from 'vitest';
import {openText} from '../helpers/logs.ts';
import {answerOf} from '../input/answers.ts';
import {eachLine, newLog} from '../parse/write-log.ts';

vi.spyOn(console, 'error').mockImplementation(() => {});

const provider = '[DEBUG] provider.terraform-provider-acme_v1.0.0:';
const label = 'Meta.Backend: ';

async function copyOf(log: string, keepBodies = false): Promise<string> {
	return (await answerOf(await openText(log), 'redact', [], {keepBodies})).text;
}

/** The copy of some lines of a log, without their envelopes, and with `#` for each stand-in. */
async function keptOf(...lines: string[]): Promise<string[]> {
	const copy = await copyOf(newLog('1.15.5', '[INFO] Go runtime version: go1.26.3', lines));
	return copy
		.replace(/^\S+Z \[[A-Z]+\] +/gm, '')
		.replace(/WITHHELD-[\da-f]+/g, '#')
		.split('\n')
		.slice(2, -1);
}

describe('core’s own messages', () => {
	test.each([
		String.raw`vertex "module.m[\"a=b\"].aws_vpc.v[0] (expand)": visit complete`,
		'ReferenceTransformer: "aws_vpc.v" references: [var.a local.b module.m["x {y}"].output.c]',
		'DestroyEdgeTransformer2: a_b.c has stored dependency of a_b.d (destroy deposed 3a179d58)',
		'CBDEdgeTransformer: inverting edge: a_b.c => a_b.c (destroy)',
		'backend/local: requesting state lock for workspace "default"',
		'provider: plugin process exited: path=/p/terraform-provider-a_v1.0.0 pid=7 error="exit status 2"',
		'AttachSchemaTransformer: attaching from hcl.Range{Filename:"a.tf", ' +
			'Start:hcl.Pos{Line:7, Column:1}, End:hcl.Pos{Line:7, Column:9}}',
	])('keeps %s', async message => {
		expect(await keptOf(`[DEBUG] ${message}`)).toEqual([message]);
	});

	test.each([
		['ignoring dynamic block: map[string]interface {}{"value":"v"}', 'ignoring dynamic block: [withheld]'],
		['ignoring dynamic block: map[value:a] b]', 'ignoring dynamic block: [withheld]'],
		['Attaching state to "a_b.c": &terraform.State{ID:"v"}', 'Attaching state to "a_b.c": [withheld]'],
		['the value was cty.StringVal("v")', 'the value was [withheld]'],
		['import a_b.c "my_bucket.name" produced instance', 'import a_b.c "#" produced instance'],
		['TF_CLI_ARGS value: "-var a=v"', 'TF_CLI_ARGS value: "#"'],
		['a value that is cut: "some wor', 'a value that is cut: [withheld]'],
		['unexpected data: acme:stderr=two words', 'unexpected data: acme:stderr=[withheld]'],
		['x: failed: err="Get https://host/a?key=v: refused"', 'x: failed: err=[withheld]'],
		['attribute colour = two words', 'attribute colour = [withheld]'],
		['starting remote command: echo v', 'starting remote command: [withheld]'],
		['using a1b2c3d4e5f6a7b8c9 today', 'using # today'],
		['vertex "a_b.c (import id \\"v\\")": visit complete', 'vertex "a_b.c (import id \\"#\\")": visit complete'],
	])('drops the value in %s', async (message, kept) => {
		expect(await keptOf(`[DEBUG] ${label}${message}`)).toEqual([label + kept]);
	});

	test.each([
		['"plan", "-var", "a=v", "-lock=false"', '"plan", "-var", "a=[withheld]", "-lock=false"'],
		['"init", "-backend-config=a=v"', '"init", "-backend-config=a=[withheld]"'],
		['"import", "a_b.c", "v"', '"import", "a_b.c", "[withheld]"'],
	])('drops the values among the arguments %s', async (args, kept) => {
		const line = (list: string) => `CLI command args: []string{${list}}`;
		expect(await keptOf(`[INFO] ${line(args)}`)).toEqual([line(kept)]);
	});

	test.each([
		['https://me:pw@host:8/a/b?x=1&y=&token#part', 'https://#@host:8/a/b?x=#&y=&###'],
		['https://host/a;session=word', 'https://host/a;session=#'],
		['https://me:p/w@host/a', 'https://#@host/a'],
		[
			'https://host/hooks/T0123456789abcdef/a-long-name-with-no-digit',
			'https://host/hooks/#/a-long-name-with-no-digit',
		],
		['https://host/a?dGhpcyBpcyBhIHRva2Vu0w==', 'https://host/a?#'],
	])('gives stand-ins in %s', async (url, kept) => {
		const [line = ''] = await keptOf(`[DEBUG] GET ${url}`);
		expect(line.replace('REDACTED', '#')).toBe(`GET ${kept}`);
	});
});

describe('an error keeps its words', () => {
	test.each([
		['User "ci" cannot create "roles"', 'User "ci" cannot create "roles"'],
		['was cty.StringVal("a)"), but now cty.NullVal(cty.String)', 'was [withheld], but now cty.NullVal(cty.String)'],
		[
			'got 409: {"echo":{"a":"v"},"message":"name taken"}; gave up',
			'got 409: [withheld] "message":"name taken"; gave up',
		],
		['InvalidS3BucketName: password Sx4q!3Cn7Ez6Q is weak', 'InvalidS3BucketName: password # is weak'],
		['Get "https://host/a?key=v": refused', 'Get "https://host/a?key=#": refused'],
		[
			"Error running command 'echo v': exit status 2. Output: v",
			"Error running command '[withheld]': exit status 2. Output: [withheld]",
		],
	])('%s', async (message, kept) => {
		const lead = 'vertex "a_b.c" error: ';
		expect(await keptOf(`[ERROR] ${lead}${message}`)).toEqual([lead + kept]);
	});

	test('and drops a value that the console wrapped', async () => {
		const lines = ['Error: Inconsistent result', '', '.a: was cty.StringVal("one', 'two)', 'three"), but now null.'];
		expect((await keptOf(...lines)).slice(2)).toEqual([
			'.a: was [withheld]',
			'[withheld]',
			'[withheld], but now null.',
		]);
	});
});

test('what no rule knows is withheld, line for line', async () => {
	const lines = [
		`${provider} free text`,
		'  more of it',
		'',
		`[TRACE] ${label}a note`,
		'its next line',
		'2024/01/01 10:00:00 x',
	];
	expect(await keptOf(...lines)).toEqual([
		'provider.terraform-provider-acme_v1.0.0: [withheld]',
		'  [withheld]',
		'',
		`${label}a note`,
		'[withheld]',
		'2024/01/01 10:00:00 [withheld]',
	]);
});

test.each([
	'[DEBUG] creating the user with planted',
	'[WARN] provider: signing in as planted',
	'[ERROR] acme: refused planted',
	'[TRACE] resource planted was read',
	'[TRACE] command: echo planted',
	'[DEBUG] apply: planted is a change',
])('a provider that logs without its name is not taken for core: %s', async line => {
	expect(await keptOf(line)).toEqual(['[withheld]']);
});

test.each([
	['http.request.body="a tf_rpc=planted Host=planted b" timestamp=2025-03-04T05:06:07.123Z'],
	['', '  http.request.body=', '  | a Host=planted tf_resource_type=planted', '   timestamp=2025-03-04T05:06:07.123Z'],
])('a body that reads like a field is withheld: %#', async (rest, ...further) => {
	const record = `${provider} HTTP Request Sent: http.method=POST http.url=https://host/ ${rest}`;
	const kept = (await keptOf(record, ...further)).join('\n');
	expect(kept).toContain('http.method=POST');
	expect(kept).not.toContain('planted');
});

test('a body that reads like a diagnostic is withheld', async () => {
	const record = [
		`${provider} Response: body="a page`,
		'',
		'Error: planted',
		'end" timestamp=2025-03-04T05:06:07.123Z',
	];
	expect((await keptOf(...record)).join('\n')).not.toContain('planted');
});

test('stand-ins are equal for equal values within a copy, and differ between copies', async () => {
	const log = newLog(
		'1.15.5',
		['a', 'b', 'a'].map(value => `[DEBUG] GET https://host/?q=${value}`),
	);
	const [first, second, third] = (await copyOf(log)).match(/WITHHELD-\w+/g) ?? [];
	expect(third).toBe(first);
	expect(second).not.toBe(first);
	expect(await copyOf(log)).not.toContain(first);
});

test('a JSON log stays valid, and keeps no member that is not known', async () => {
	const record = (message: string, members = {}) =>
		JSON.stringify({'@level': 'warn', '@message': message, '@timestamp': '2025-03-04T05:06:07.123000Z', ...members});
	const log = [record('Terraform version: 1.15.5'), record('unexpected data\nplanted', {stderr: 'planted'})];
	const copy = await copyOf(`${log.join('\n')}\n`);
	expect(copy).toBe(`${log[0]}\n${record('unexpected data\n[withheld]')}\n`);
});

test('a prefix stays, and so does a last line that was cut', async () => {
	const prefixed = (text: string) => eachLine(text, line => `Jan  2 15:04:05 ci terraform[7]: ${line}`).trimEnd();
	const copy = await copyOf(prefixed(newLog('1.15.5', `${provider} key:`, 'planted')));
	expect(copy).toBe(prefixed(newLog('1.15.5', `${provider} [withheld]`, '[withheld]')));
});

test('--keep-bodies keeps free text, masked by patterns', async () => {
	const copy = await copyOf(newLog('1.15.5', `${provider} free text password=hunter2hunter2`), true);
	expect(copy).toContain('free text password=REDACTED');
});
