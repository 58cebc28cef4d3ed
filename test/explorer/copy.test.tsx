import {readFileSync} from 'node:fs';
import {dirname} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {saveAsNew} from '../../source/ui/running/save.ts';
import {key, openExplorer} from '../helpers/explorer.tsx';
import {fixtureText, openPath, openText, tempFile} from '../helpers/logs.ts';

const example = () => openPath('examples/web-stack.log');
const record = (message: string) => `2024-01-01T00:00:00.000Z [TRACE] ${message}\n`;

function chainLog(length: number): string {
	const names = Array.from(
		{length},
		(_, index) => `aws_instance.a_rather_long_name_${String(index).padStart(5, '0')} - *terraform.Node`,
	);
	const rows = names.map((name, index) => `${name}\n${names[index + 1] ? `  ${names[index + 1]}\n` : ''}`).join('');
	return [
		record('Terraform version: 1.15.5'),
		record('building graph for walkPlan'),
		record('Executing graph transform *terraform.ConfigTransformer'),
		record('Executing graph transform *terraform.TransitiveReductionTransformer'),
		`${record('Completed graph transform:')}${rows}  ------\n`,
	].join('');
}

test('the menu takes arrows that arrive together, and digits', async () => {
	const explorer = openExplorer(await example()).press('Y', key.down.repeat(3));
	expect(explorer.selected()).toBe('4 address');
	expect(explorer.press('\r1').copied()).toBe('module.database.terraform_data.migration');
	expect(explorer.press('Y31').copied()).toContain('Dependents of module.database.terraform_data.migration');
	expect(JSON.parse(explorer.press('Y13').copied() ?? '').resources).toContain('module.network.terraform_data.vpc');
	expect(explorer.press('Y16').copied()).toMatch(/^-target=module\.database\.terraform_data\.migration /);
	expect(explorer.press('Y17').copied()).toMatch(/^digraph/);
	expect(explorer.press('Y14').copied()).toContain('the rows that its lane leads to');
	expect(explorer.press('Y21').copied()).toContain('module.database (expand)');
});

test('Escape closes the menu and copies nothing', async () => {
	const explorer = openExplorer(await example())
		.press('Y')
		.escape();
	expect(explorer.screen()).not.toContain('raw chain');
	expect(explorer.effects).toEqual([]);
});

test('a format can be saved to a file instead', async () => {
	const {effects} = openExplorer(await example()).press('Y1', key.end, key.enter, '2');
	expect(effects).toEqual([
		{kind: 'save', name: 'tftrace-chain.md', text: expect.stringContaining('**Dependencies of**')},
	]);
});

test('V offers the last copy for selection by hand', async () => {
	const explorer = openExplorer(await example()).press('yV');
	expect(explorer.effects[1]).toEqual({kind: 'show', text: explorer.copied()});
});

test('past 64 KB a file is offered, and the text is never cut', async () => {
	const explorer = openExplorer(await openText(chainLog(2000))).press('/name 00000\ry');
	expect(explorer.effects).toEqual([]);
	expect(explorer.selected()).toBe('1 Save it to a file');
	expect(explorer.press('2').copied()).toContain('a_rather_long_name_01999');
});

test('y copies a report in Problems, and the critical path in Time', async () => {
	const explorer = openExplorer(await example());
	expect((await explorer.pressAndWait('2y')).copied()).toMatch(/^## Terraform run failed[\s\S]*### Evidence/);
	expect(explorer.press('3y').copied()).toMatch(/Critical path of the apply walk[\s\S]*postgres/);
});

test('secrets stay off the screen and the clipboard until R, which the header shows', async () => {
	const log = fixtureText('stack-1.5.7').replaceAll('"apply", ', '"apply", "-var", "db=hunter2hunter2", ');
	const explorer = openExplorer(await openText(log)).press('4/CLI command\rwy');
	expect(explorer.screen() + explorer.copied()).not.toContain('hunter2');
	expect(explorer.copied()).toContain('db=REDACTED');
	explorer.press('Ry');
	expect(explorer.screen()).toContain('SECRETS SHOWN');
	expect(explorer.screen()).toContain('hunter2hunter2');
	expect(explorer.copied()).toContain('hunter2hunter2');
});

test('control characters in a log reach neither the screen nor the clipboard', async () => {
	const log = readFileSync('examples/web-stack.log', 'utf8').replaceAll(
		'FATAL:',
		'FATAL\x07\x1B]0;title\x07\x1Bc\x9B2J\r\u202E:',
	);
	const explorer = openExplorer(await openText(log));
	await explorer.pressAndWait('2y');
	for (const keys of ['1', '2', '4/FATAL\ry']) {
		const output =
			explorer
				.press(keys)
				.painted()
				.replace(/\x1B\[[\d;]*m/g, '') + (explorer.copied() ?? '');
		expect(output).toContain('FATAL');
		expect(output).not.toMatch(/[\0-\x09\x0B-\x1F\x7F-\x9F\u202E]/);
	}
});

test('saving never replaces a file', () => {
	const taken = tempFile('mine', 'tftrace-chain.txt');
	const home = process.cwd();
	process.chdir(dirname(taken));
	onTestFinished(() => process.chdir(home));
	expect(readFileSync(saveAsNew('tftrace-chain.txt', 'chain'), 'utf8')).toBe('chain');
	expect(readFileSync(taken, 'utf8')).toBe('mine');
});
