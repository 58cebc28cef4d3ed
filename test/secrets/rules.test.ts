import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {Hints} from '../../source/secrets/mask/hints.ts';
import {KnownValues} from '../../source/secrets/mask/known/known-values.ts';
import {Masker, maskArguments, maskName, maskText} from '../../source/secrets/mask/masker.ts';
import {CONTEXT_LINES} from '../../source/secrets/mask/scanner.ts';
import {
	AWS_KEY,
	BEGIN,
	CORE,
	END,
	fake,
	GITHUB_TOKEN,
	goJson,
	INNOCENT,
	JWT,
	masked,
	PLUGIN,
	plain,
	record,
	SECRETS,
	SEVERAL_LINES,
	withoutHashes,
} from './samples.ts';

function expectMasking(sample: string) {
	const result = maskText(plain(sample));
	expect.soft(withoutHashes(result)).toBe(masked(sample));
	expect.soft(maskText(result)).toBe(result);
}

const WRAPPERS: Record<string, (line: string) => string> = {
	bare: line => line,
	relayed: line => PLUGIN + line,
	'relayed with its own clock': line => `${PLUGIN}${line}: timestamp=2025-03-04T05:06:07.123Z`,
	'hclog value': line => `  | ${line}`,
	CRLF: line => `${PLUGIN}${line}\r`,
	Terragrunt: line => `07:18:26.819 STDERR [beta] tofu: ${line}`,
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
		const lines = [
			BEGIN,
			...Array.from({length: CONTEXT_LINES + 5}, (_, at) => `${at}${fake(60)}`),
			...SEVERAL_LINES.flat().map(plain),
		];
		const maskText = (text: string) => new Masker(new KnownValues()).lines(text);
		const fullPass = maskText(lines.join('\n')).split('\n');
		expect(fullPass[200]).toBe('REDACTED');
		for (const [index, expected] of fullPass.entries()) {
			const window = lines.slice(Math.max(0, index - CONTEXT_LINES), index + 1);
			expect(maskText(window.join('\n')).split('\n').at(-1)).toBe(expected);
		}
	});
});

test('counts each value once, by kind', () => {
	const masker = new Masker(new KnownValues());
	const lines = [
		BEGIN,
		fake(64),
		fake(64),
		END,
		'X-Amz-Security-Token: fake',
		'password=a db_password=b',
		'password=REDACTED',
	];
	masker.lines(lines.join('\n'));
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
			expect(new Hints(hints).find(text, 0, () => true)).toBe(text.search(new RegExp(`${hints.join('|')}|$`, 'i')));
		});
		fc.assert(property, {seed: 7, numRuns: 3000});
	});

	test('tell which lists have a hint at a spot', () => {
		const told: number[][] = [];
		new Hints(['secret'], ['secrets/', 'ret']).find('Secrets/ secret', 0, (at, lists) => told.push([at, lists]) < 0);
		expect(told.join(' ')).toBe('0,3 3,2 9,1 12,2');
	});

	test.each(['ab', 'abc|d', 'ab?cd', '(?:abc)', 'a.c'])('refuse %s, which they could miss', hint => {
		expect(() => new Hints([hint])).toThrow('Not a plain hint');
	});
});
