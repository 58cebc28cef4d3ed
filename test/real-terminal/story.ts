import assert from 'node:assert/strict';
import {fileURLToPath} from 'node:url';
import {type Terminal, until} from '../helpers/tmux.ts';

export const exampleLog = fileURLToPath(new URL('../../examples/web-stack.log', import.meta.url));
export const failure = /failed: \S*migration/;
export const launchConfiguration = 'module.app.terraform_data.launch_configuration';

/** The detail pane's title, once the search has landed. */
export const landed = /[╭+] \S*launch_configuration [─-]/;

/** From the first frame of the example log: `/launch conf`, Enter, `y`. Gives what reached the outermost clipboard. */
export async function copyLaunchChain(terminal: Terminal): Promise<string> {
	await terminal.waitFor(failure);
	terminal.type('/launch conf');
	await terminal.waitFor('/ launch conf');
	terminal.keys('Enter');
	await terminal.waitFor(landed);
	terminal.keys('y');
	const chain = await terminal.clipboard();
	assert.equal(chain.split('\n')[0], `Dependencies of ${launchConfiguration}`);
	assert.match(chain, /module\.network\.terraform_data\.vpc/);
	return chain;
}

/** Resizes, and waits until the panes end at the new right edge and just above the footer. */
export async function resizeAndRedraw(
	terminal: Terminal,
	columns: number,
	rows: number,
	statusRows = 0,
): Promise<void> {
	terminal.resize(columns, rows);
	const fits = () => {
		const lines = terminal.capture().split('\n');
		return (
			lines.some(line => line.length === columns && line.endsWith('╮')) &&
			lines.findLastIndex(line => line.endsWith('╯')) >= rows - statusRows - 2
		);
	};
	await until(fits, () => `the screen does not fit ${columns}x${rows}:\n${terminal.capture()}`);
}
