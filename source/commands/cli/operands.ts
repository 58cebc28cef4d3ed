import {existsSync, fstatSync} from 'node:fs';
import {type Command, UsageError} from '../command.ts';
import {usageOf} from './help.ts';

/** The log to read if the arguments name none. */
export function defaultLog(): string | undefined {
	const stdin = fstatSync(0);
	return stdin.isFIFO() || stdin.isSocket() || stdin.isFile() ? '-' : process.env.TF_LOG_PATH || undefined;
}

/** Tells the log from a command's operands. A command that takes no log has an empty path. */
export function splitWords(name: string, command: Command, words: string[]): {path: string; operands: string[]} {
	const declared = command.operands.split(' ').filter(word => word !== '' && word !== '--');
	const least = declared.filter(word => !word.startsWith('[')).length;
	const most = command.operands.endsWith('...') ? Number.POSITIVE_INFINITY : declared.length;
	const fits = (operands: string[]) => operands.length >= least && operands.length <= most;
	const [first = '', ...rest] = words;
	if (command.takesLog === false) {
		if (fits(words)) return {path: '', operands: words};
	} else {
		const fallback = defaultLog();
		const isFirstNoLog = fallback === '-' && first !== '-' && !existsSync(first);
		if (fallback && fits(words) && (words.length === least || isFirstNoLog)) return {path: fallback, operands: words};
		if (first && fits(rest)) return {path: first, operands: rest};
	}
	throw new UsageError(`Usage: tftrace ${usageOf(name, command)}`);
}
