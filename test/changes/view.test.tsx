import {expect, it} from 'vitest';
import {key, openExplorer} from '../helpers/explorer.tsx';
import {openText} from '../helpers/logs.ts';
import {inputs, logOf} from './recorded.ts';

const openChanges = async (text: string) => openExplorer(await openText(text), {columns: 100, rows: 40}).press('6');

it('opens on the most destructive root, and tells the chain of the selected change', async () => {
	const explorer = await openChanges(inputs.trace('old-0.12.31'));
	expect(explorer.selected()).toMatch(/^replace null_resource\.image /);
	expect(explorer.press(key.down).selected()).toMatch(/^replace └╌ module\.unit\.null_resource\.server\[\*\] ×2/);
	expect(explorer.screen()).toMatch(/Because of \(inferred from references\).*\n.*replace +null_resource\.image/);
	expect(explorer.press(key.left).selected()).toMatch(/^replace null_resource\.image /);
});

it('lists every instance by action, and keeps the selection', async () => {
	const explorer = (await openChanges(inputs.trace('old-0.12.31'))).press(key.down, 'f');
	expect(explorer.selected()).toMatch(/^replace module\.unit\.null_resource\.server\[0\]/);
	expect(explorer.press(key.down).selected()).toMatch(/^replace module\.unit\.null_resource\.server\[1\]/);
	expect(explorer.press('f').selected()).toContain('×2');
});

it('copies the forest', async () => {
	const explorer = (await openChanges(inputs.trace('old-0.12.31'))).press('y');
	expect(explorer.copied()).toContain('Plan: 4 to replace, 2 to delete, 1 to create\n');
	expect(explorer.copied()).toContain('└╌ module.unit.null_resource.server[*] ×2');
});

it('says why there is nothing to show', async () => {
	expect((await openChanges(logOf('validate', []))).screen()).toContain('No run here makes or applies a plan.');
});

it('leaves out a pane that would be empty, and Tab does not go to it', async () => {
	const explorer = await openChanges(logOf('validate', []));
	const before = explorer.painted();
	expect(before).not.toContain('Why');
	expect(explorer.press(key.tab).painted()).toBe(before);
});

it('cuts the names in a chain of causes to a narrow pane, and never breaks one over two rows', async () => {
	const explorer = openExplorer(await openText(inputs.trace('old-0.12.31')), {columns: 40, rows: 50});
	expect(explorer.press('6', key.down).pane('Why')).toMatch(/│ +replace +└╌ \S*…\S*server\[0\] *│/);
});
