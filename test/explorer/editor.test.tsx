import {dirname} from 'node:path';
import {expect, test} from 'vitest';
import {editorCommand} from '../../source/ui/running/editor.ts';
import {openExplorer} from '../helpers/explorer.tsx';
import {openFixture, openPath, tempFile} from '../helpers/logs.ts';

function commandFor(file: string, env: NodeJS.ProcessEnv) {
	const path = tempFile('', file);
	return {path, command: editorCommand({file, line: 8, folders: ['/nowhere', dirname(path)]}, env)};
}

test('e asks for the block of the selected resource, in any view', async () => {
	const explorer = openExplorer(await openPath('examples/web-stack.log'));
	const source = {file: 'modules/database/main.tf', line: expect.any(Number), folders: ['.']};
	expect(explorer.press('e2e').effects).toEqual([
		{kind: 'edit', source},
		{kind: 'edit', source},
	]);
});

test("a unit's files are looked for in its folder first", async () => {
	const {effects} = openExplorer(await openFixture('terragrunt')).press('e');
	expect(effects).toMatchObject([{source: {file: 'main.tf', folders: ['billing', '.']}}]);
});

test('VISUAL comes before EDITOR, and may have arguments', () => {
	const {path, command} = commandFor('main.tf', {VISUAL: '"my editor" --wait', EDITOR: 'vi'});
	expect(command).toEqual(['my editor', '--wait', '+8', path]);
});

test.each(['-c quit.tf', '+!date.tf', '$(date); x.tf'])('%s is one absolute argument', file => {
	const {path, command} = commandFor(file, {EDITOR: 'vi'});
	expect(command).toEqual(['vi', '+8', path]);
	expect(path).toMatch(/^\//);
});

test('only a configuration file that is here is opened, and only with an editor set', () => {
	expect(commandFor('id_rsa', {EDITOR: 'vi'}).command).toContain('id_rsa:8 is not here');
	expect(editorCommand({file: 'gone.tf', line: 8, folders: ['.']}, {EDITOR: 'vi'})).toContain('gone.tf:8 is not here');
	expect(commandFor('main.tf', {}).command).toBe('Set $EDITOR to open main.tf:8.');
});
