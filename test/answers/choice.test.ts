import {existsSync} from 'node:fs';
import {describe, expect, it} from 'vitest';
import {json, shell, text, tftrace} from '../helpers/cli.ts';
import {fixturePath, fixtureText, tempFile} from '../helpers/logs.ts';
import {present} from '../helpers/present.ts';
import {graphLog} from './synthetic.ts';

const stack = fixturePath('stack-1.5.7');

describe('the choice of a graph', () => {
	it.each([
		['stack-1.5.7', 'plan graph'],
		['postcondition-1.15.5', 'apply graph'],
		['variable-validation-1.9.8-merged', 'validate graph'],
		['terragrunt', 'billing: Terraform 1.15.5 apply, apply graph'],
	])('in %s falls on the %s', (name, title) => {
		expect(json('graph', fixturePath(name)).graph).toContain(title);
	});

	it('is the last run that built one', () => {
		const path = tempFile(
			fixtureText('stack-1.5.7') + fixtureText('stack-tofu-1.11.5') + fixtureText('state-lock-1.15.5'),
		);
		expect(json('graph', path).graph).toContain('OpenTofu');
		expect(json('graph', path, '--run', '1').graph).toContain('Terraform 1.5.7');
	});

	it('is the same by line and by name', () => {
		const plan = present(json('steps', stack).builds.find(({kind}) => kind === 'plan'));
		const index = plan.steps.findIndex(({name}) => name === 'ReferenceTransformer');
		const {dumpLine} = present(plan.steps[index]);
		const expected = json('graph', stack, '--at', String(dumpLine));
		expect(expected.graph).toContain(`plan graph after Reference, line ${dumpLine}`);
		expect(json('graph', stack, '--at', String(present(dumpLine) + 5))).toEqual(expected);
		expect(json('graph', stack, '--build', 'plan', '--step', 'Reference')).toEqual(expected);
		expect(json('graph', stack, '--build', String(plan.id), '--step', String(index + 1))).toEqual(expected);
	});

	it('moves on where the first lacks the node', () => {
		expect(json('deps', fixturePath('stack-target-1.5.7'), 'terraform_data.monitor').graph).toContain('validate graph');
	});
});

describe('the choice of a node', () => {
	const twins = graphLog({'t.a (expand)': ['t.x'], 't.a[0]': ['t.y'], 't.a[0] (destroy)': ['t.z']});

	it.each([
		['t.a', ['t.x', 't.y']],
		['t.a (expand)', ['t.x']],
		['t.a[0]', ['t.y']],
		['t.a[0] (destroy)', ['t.z']],
	])('takes %s for its twins', (name, resources) => {
		expect(json('deps', twins, name).resources).toEqual(resources);
	});

	it('takes a fuzzy match that clearly leads', () => {
		expect(json('deps', stack, 'namesrv').node).toBe('terraform_data.nameserver');
		expect(present(json('find', stack, 'bucket', 'site').matches[0]).name).toBe('module.site.terraform_data.bucket');
	});

	it('lists the candidates where none does', () => {
		const {status, stdout, stderr} = tftrace('deps', graphLog({'t.web_a': [], 't.web_b': []}), 'web');
		expect({status, stdout}).toEqual({status: 1, stdout: ''});
		expect(stderr).toContain('\n  t.web_a\n  t.web_b');
	});
});

describe('the exit status', () => {
	it('is 0 for the log of a failed run, whose summary is the default off a terminal', () => {
		const path = fixturePath('postcondition-1.15.5');
		expect(tftrace(path)).toEqual({status: 0, stdout: text('summary', path), stderr: ''});
	});

	it.each([
		[1, 'deps', 'zzzzqq'],
		[1, 'history', 'zzzzqq'],
		[1, 'find', 'zzzzqq'],
		[1, 'why', 'terraform_data.record', 'terraform_data.monitor'],
		[2, 'deps'],
		[2, 'diff'],
		[2, 'graph', '--build', 'nonsense'],
		[2, 'graph', '--step', 'nonsense'],
		[2, 'graph', '--run', '2'],
		[2, 'graph', '--at', 'x'],
		[2, 'graph', '--format', 'nonsense'],
		[2, 'summary', '--nonsense'],
		[2, 'log', '--level', 'nonsense'],
		[2, 'redact', '--reveal'],
	])('is %i for %s %s %s, with one sentence', (...[expected, command, ...rest]) => {
		const {status, stderr} = tftrace(String(command), stack, ...rest.map(String));
		expect(status).toBe(expected);
		expect(stderr).toMatch(/^tftrace: [^\n]+\n$/);
	});

	it('is 2 for input that cannot be read, or that has no graph', () => {
		for (const path of [`${stack}.missing`, tempFile(''), fixturePath('state-lock-1.15.5')])
			expect(tftrace('graph', path)).toMatchObject({status: 2, stderr: expect.stringMatching(/^tftrace: [^\n]+\n$/)});
	});
});

describe('input and output', () => {
	it('reads a pipe, or $TF_LOG_PATH, or else shows how to record a log', () => {
		expect(shell('gzip -dc "$1" | tftrace summary', stack).stdout).toContain('completed');
		expect(shell('export TF_LOG_PATH="$1"; tftrace summary', stack).stdout).toContain('completed');
		expect(text()).toContain('tftrace record');
	});

	it('filters log lines, and numbers them as the file does', () => {
		const lines = fixtureText('postcondition-1.15.5').split('\n');
		const at = lines.findIndex(each => each.includes('[ERROR] vertex "terraform_data.certificate"'));
		const found = text('log', fixturePath('postcondition-1.15.5'), '--level', 'error', '--node', 'certificate', '-n');
		expect(found).toBe(`${at + 1}:${lines[at]}\n`);
	});

	it.each([
		['1-2', [1, 2]],
		['0-1', [1]],
		['3', [3]],
		['999999-', []],
	])('takes --lines %s as lines %j', (range, numbers) => {
		const lines = fixtureText('stack-1.5.7').split('\n');
		expect(text('log', stack, '--lines', range)).toBe(numbers.map(number => `${lines[number - 1]}\n`).join(''));
	});

	it('stops quietly when its reader does', () => {
		const {stdout, stderr} = shell('{ tftrace log "$1"; echo "status $?" >&2; } | head -1', stack);
		expect(stdout).toContain('Terraform version');
		expect(stderr).toBe('status 0\n');
	});

	it.runIf(existsSync('/dev/full')).each(['summary', 'log', 'redact'])(
		'says when the output of %s cannot be written',
		command => {
			const {status, stderr} = shell('tftrace "$@" > /dev/full', command, stack);
			expect(status).toBe(2);
			expect(stderr).toMatch(/^tftrace: Cannot write the output: [^\n]+\n$/);
		},
	);
});
