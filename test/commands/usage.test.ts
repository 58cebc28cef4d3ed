import {describe, expect, test} from 'vitest';
import {dashed} from '../../source/commands/cli/flags.ts';
import {commandPage, mainPage} from '../../source/commands/cli/help.ts';
import {jsonPieces} from '../../source/commands/cli/render.ts';
import {commands} from '../../source/commands/index.ts';
import {Guard} from '../../source/present/guard.ts';
import {shell, text, tftrace} from '../helpers/cli.ts';

const log = 'examples/web-stack.log';

describe('help', () => {
	const tooWide = (page: string) => page.split('\n').filter(line => line.length > 80);

	test.each([...commands])('the page of %s fits the screen and has each flag', (name, command) => {
		const page = commandPage(name, command);
		expect(tooWide(page)).toEqual([]);
		for (const flag of Object.keys(command.flags)) expect(page).toContain(dashed(flag));
		for (const example of command.examples) expect(example).toContain(`tftrace ${name} `);
	});

	test('the main page fits the screen', () => {
		expect(tooWide(mainPage())).toEqual([]);
	});

	test('--help gives the page of the command, wherever it stands', () => {
		expect(text('deps', '--help')).toContain('tftrace deps LOG NODE');
		expect(text('-h', 'deps')).toBe(text('deps', log, '--help'));
		expect(text('--help')).toBe(`${mainPage()}\n`);
	});
});

test.each([
	['log --grep a --grep b', 'Give --grep only once.'],
	['log -n --number', 'Give --number only once.'],
	['graph --run 1 --run 1', 'Give --run only once.'],
	['diff --step 1 --step 2 --step 3', 'Give --step at most twice.'],
	['summary --run', '--run needs a value'],
	['summary --run --json', '--run needs a value'],
	['diff --step 3 --step', '--step needs a value'],
	['log --grep=', '--grep needs a value'],
	['log --grep -target', 'as in --grep=PATTERN'],
	['log --lines 20-10', 'write 10-20'],
	['summary --json --format markdown', 'contradict'],
	['graph --at 4000 --build validate', '--at and --build name different graphs'],
	['steps --format dot', 'steps has no format "dot"'],
	['summary --reverse', 'summary takes no --reverse'],
	['summary --constructor', 'summary takes no --constructor'],
	['redact --reveal', 'redact takes no --reveal'],
	['why one', 'Usage: tftrace why LOG A B'],
])('%s is a usage error', (line, message) => {
	const [name = '', ...rest] = line.split(' ');
	const {status, stdout, stderr} = tftrace(name, log, ...rest);
	expect({status, stdout}).toEqual({status: 2, stdout: ''});
	expect(stderr).toMatch(/^tftrace: [^\n]+\n$/);
	expect(stderr).toContain(message);
});

test('flags may come before the command and the log', () => {
	expect(text('--limit', '1', '--json', 'find', log, 'vpc')).toBe(text('find', log, 'vpc', '--limit=1', '--json'));
});

describe('with a pipe on standard input', () => {
	test('a first operand that is not a file is not the log', () => {
		expect(shell('cat "$1" | tftrace find launch conf', log).stdout).toBe(text('find', log, 'launch', 'conf'));
	});

	test('a file is still the log', () => {
		expect(shell('echo | tftrace find "$1" launch', log).stdout).toBe(text('find', log, 'launch'));
	});

	test('a misspelt log is reported where it can be nothing else', () => {
		expect(shell('echo | tftrace summary missing.log').stderr).toContain('Cannot read missing.log');
	});
});

test('summary --exit-code follows the outcome, and still prints', () => {
	expect(tftrace('summary', log, '--exit-code')).toEqual({status: 3, stdout: text('summary', log), stderr: ''});
});

describe('JSON in pieces', () => {
	const guard = new Guard(false);
	const many = Array.from({length: 1000}, (_, index) => ({index, missing: undefined, list: [index]}));

	test.each([{}, [1], {a: 'text'}, {a: []}, {a: {b: [1]}, many, none: undefined, last: []}])(
		'is the text of the whole, case %#',
		document => {
			expect([...jsonPieces(document, guard)].join('')).toBe(guard.json(document));
		},
	);

	test('takes from a generator only what it has printed', () => {
		const items = many.values();
		const pieces = jsonPieces({items: {[Symbol.iterator]: () => items}}, guard);
		pieces.next();
		expect(pieces.next().value).toContain('"index": 0');
		expect(items.next().done).toBe(false);
	});
});
