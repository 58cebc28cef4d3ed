import {readdirSync} from 'node:fs';
import {describe, expect, test, vi} from 'vitest';
import {problemsCopy} from '../../source/present/verdict/problems-copy.ts';
import {text, tftrace} from '../helpers/cli.ts';
import {fixturePath, fixtureText, openFixture, openText, tempFile} from '../helpers/logs.ts';
import {answerOf} from '../input/answers.ts';
import {meaningOf} from './meaning.ts';

vi.spyOn(console, 'error').mockImplementation(() => {});

const fixtures = readdirSync(new URL('../fixtures', import.meta.url), {recursive: true, encoding: 'utf8'})
	.filter(file => file.endsWith('.log.gz'))
	.map(file => file.slice(0, -'.log.gz'.length));

test.each(fixtures)('the copy of %s has the same lines, outcomes, graphs, times and calls', async name => {
	const original = await openFixture(name);
	const copy = await openText((await answerOf(original, 'redact')).text);
	expect(copy.text.lineCount).toBe(original.text.lineCount);
	expect(meaningOf(copy)).toEqual(meaningOf(original));
});

describe.each(fixtures.filter(name => name.startsWith('share/')))('no value of %s', name => {
	test('is in the copy', async () => {
		expect(fixtureText(name)).toContain('planted');
		expect((await answerOf(await openFixture(name), 'redact')).text).not.toContain('planted');
	});

	test('is in any form that the Problems view copies', async () => {
		const trace = await openFixture(name);
		const copies = await Promise.all(trace.store.runs.map(run => problemsCopy(trace, run)));
		expect(copies.flatMap(Object.keys)).toEqual(expect.arrayContaining(['text', 'markdown', 'json']));
		for (const render of copies.flatMap(formats => Object.values(formats))) expect(render()).not.toContain('planted');
	});
});

describe('the report', () => {
	const name = 'share/values-1.15.5';

	test('gives the cause, and says at which line it withheld the command', () => {
		const report = text('summary', fixturePath(name), '--format', 'markdown');
		const line =
			fixtureText(name)
				.split('\n')
				.findIndex(each => each.startsWith('Error running command')) + 1;
		expect(report).toContain('exit status 3');
		expect(report).toContain(`- Lines ${line} to `);
		expect(report).not.toContain('planted');
	});

	test('with --reveal withholds nothing, and says so', () => {
		const report = text('summary', fixturePath(name), '--format', 'markdown', '--reveal');
		expect(report).toContain('plantedcommand');
		expect(report).toContain('not fit to share');
	});
});

test('--keep-bodies says that its copy must be read first', () => {
	const {stdout, stderr} = tftrace('redact', fixturePath('share/values-1.15.5'), '--keep-bodies');
	expect(stdout).toContain('plantedcommand');
	expect(stderr).toContain('Read it before you share it.');
});

test('what is no log is refused before anything is written', () => {
	expect(tftrace('redact', tempFile('a shopping list\n'))).toMatchObject({status: 2, stdout: ''});
});

// The build escapes wide characters, which changes the text of a raw template that has one.
test.each(['endings/declined-tofu-trace-merged', 'changes/old-0.12.31-apply'])(
	'the bundle keeps of %s what the source keeps',
	async name => {
		const unsalted = (copy: string) => copy.replace(/WITHHELD-[\da-f]+/g, '#');
		const {text} = await answerOf(await openFixture(name), 'redact');
		expect(unsalted(tftrace('redact', fixturePath(name)).stdout)).toBe(unsalted(text));
	},
);
