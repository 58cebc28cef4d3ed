import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {statSync} from 'node:fs';
import {resolve} from 'node:path';
import {parse} from 'shell-quote';
import {reasonOf} from '../../log/input-error.ts';
import type {Screen} from '../../terminal/screen.ts';

/** Where a block is declared. `file` is as the log gives it, relative to one of the `folders`. */
export type Source = {file: string; line: number; folders: string[]};

/** The path comes from the log, which must not be able to open any file it likes. */
const configuration = /\.(?:tf|tofu|hcl)(?:\.json)?$/;

/** The editor's command, or else why there is none. The path is absolute, so it cannot read as an option. */
export function editorCommand({file, line, folders}: Source, env: NodeJS.ProcessEnv): string[] | string {
	const path = configuration.test(file) ? folders.map(folder => resolve(folder, file)).find(isFile) : undefined;
	if (!path) return `${file}:${line} is not here. Start tftrace in the folder where Terraform ran.`;
	const editor = parse(env.VISUAL || env.EDITOR || '', env).filter(word => typeof word === 'string');
	return editor.length > 0 ? [...editor, `+${line}`, path] : `Set $EDITOR to open ${file}:${line}.`;
}

function isFile(path: string): boolean {
	try {
		return statSync(path).isFile();
	} catch {
		return false;
	}
}

/** Lends the terminal to the user's editor. Gives what went wrong, if anything did. */
export async function edit(source: Source, screen: Screen): Promise<string | undefined> {
	const command = editorCommand(source, process.env);
	if (typeof command === 'string') return command;
	const [program = '', ...args] = command;
	try {
		await screen.lend(terminal => once(spawn(program, args, {stdio: [terminal, 'inherit', 'inherit']}), 'exit'));
		return undefined;
	} catch (error) {
		return `Cannot run ${program}: ${reasonOf(error)}.`;
	}
}
