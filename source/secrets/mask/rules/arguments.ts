import {stringEnd} from '../escapes.ts';
import {MASK, type Match} from '../span.ts';
import {secretKind} from './field-names.ts';

export const ARGUMENT_HINTS = ['-var', '-backend-config'];

const FLAG = '--?(?:var|backend-config)';
const LONE_FLAG = new RegExp(`^${FLAG}$`);
const JOINED_FLAG = new RegExp(`^${FLAG}=`);

/** A flag and its variable's name, on a shell's command line or in a Go or JSON list. */
const ASSIGNMENT = /(?<![\w.-])(["']?)(--?(var|backend-config))(=| +|["'], ?)(["']?)([\w.-]{1,200}) ?=/g;

/** These lines join arguments with spaces and no quotes, so only the next flag ends a value. */
const COMMAND_LINE = /CLI (?:command )?args|TF_CLI_ARGS|Running command:/;

/** Masks the values of `-var` and `-backend-config`. A file name given to `-backend-config` stays. */
export function maskAssignments(args: readonly string[]): string[] {
	return args.map((argument, index) => {
		const nameStart = JOINED_FLAG.exec(argument)?.[0].length ?? (LONE_FLAG.test(args[index - 1] ?? '') ? 0 : undefined);
		const valueStart = nameStart === undefined ? 0 : argument.indexOf('=', nameStart) + 1;
		return valueStart > 0 && valueStart < argument.length ? argument.slice(0, valueStart) + MASK : argument;
	});
}

/** Finds the same values in a line of text. */
export function* findAssignments(text: string): Generator<Match> {
	if (!ARGUMENT_HINTS.some(hint => text.includes(hint))) return;
	const isCommandLine = COMMAND_LINE.test(text);
	ASSIGNMENT.lastIndex = 0;
	for (let found = ASSIGNMENT.exec(text); found; found = ASSIGNMENT.exec(text)) {
		const [, flagQuote, , flag, separator, nameQuote, name = ''] = found;
		let start = ASSIGNMENT.lastIndex;
		const isOneArgument = separator === '=' && !text.startsWith('value: ', found.index - 'value: '.length);
		let quote = nameQuote || (isOneArgument ? flagQuote : '');
		if (!quote && /["']/.test(text.charAt(start))) quote = text[start++];
		const end = quote ? stringEnd(text, start, quote) : unquotedEnd(text, start, isCommandLine);
		const evidenceAt = quote ? found.index : start;
		const spread = secretKind(name) ? 'always' : 'ifRandom';
		if (end > start) yield {start, end, evidenceAt, kind: `-${flag} value`, standIn: MASK, spread};
		ASSIGNMENT.lastIndex = end;
	}
}

function unquotedEnd(text: string, start: number, isCommandLine: boolean): number {
	const end = isCommandLine || /[[{]/.test(text.charAt(start)) ? / --?[a-z]|\x1b/g : /[\s\x1b]/g;
	end.lastIndex = start;
	return end.exec(text)?.index ?? text.length;
}
