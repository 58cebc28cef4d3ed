import {stripVTControlCharacters} from 'node:util';

/** A line behind Terragrunt's prefix. `isRelayed` is true of what Terraform wrote. */
type Message = {level: string; unit: string; isRelayed: boolean; text: string};

const textPrefix = /^\d\d:\d\d:\d\d\.\d{3} ([A-Z]+) +(?:\[(.*?)\] )?([\w.-]+: ?)?/;
const recordStart = /^ *\d{4}[-/]\d\d[-/]\d\d[T ][\d:.Z+-]+ \[[A-Z]+\]|TF_LOG: /;
/** A record runs on until one of these. */
const consoleStarts = [
	// Terraform's diagnostics and its few plain errors
	/╷|(?:Error|Warning|Usage):|Error |Failed to |(?:Terraform|OpenTofu) has/,
	// Crashes
	/(?:panic|fatal error|SIG[A-Z]+):|!{5}|Stack trace from /,
	// Terragrunt's words around its indented copy of a failed unit's output
	/\* Failed |exit status \d/,
];
const consoleStart = new RegExp(`^(?: {2})?(?:${consoleStarts.map(({source}) => source).join('|')})`);
const longestPrompt = 1000;
/** At trace level, Terragrunt adds its own stack to an error. */
const stackFrame = /^\s*\S+\.(?:go|s):\d+ \(0x[\da-f]+\)$/;

/** How one of Terragrunt's own messages goes on. An error at trace level quotes the unit's whole log, unindented. */
const restOf = ({level, text}: Message) => (level === 'TRACE' && /error/i.test(text) ? /^/ : /^(?:$|\s|\* )/);

function messageIn(line: string): Message | undefined {
	if (line.startsWith('{"time"')) return jsonMessageIn(line);
	const [prefix, level = '', unit = '', program = ''] = textPrefix.exec(line) ?? [];
	if (prefix === undefined) return undefined;
	// Terragrunt's own messages may open with a word and a colon too, but with a capital.
	return {level, unit, isRelayed: /^[a-z]/.test(program), text: line.slice(prefix.length)};
}

function jsonMessageIn(line: string): Message | undefined {
	try {
		const {level, msg, 'working-dir': unit = '', 'tf-path': program} = JSON.parse(line);
		return {level: level.toUpperCase(), unit, isRelayed: Boolean(program), text: stripVTControlCharacters(msg)};
	} catch {
		return undefined;
	}
}

/** Tells which lines of Terragrunt's standard error it would have shown with logging off. */
export class TerragruntConsole {
	/** The units whose latest line belongs to a record. Lines with no prefix count as the unit `undefined`. */
	readonly #inRecord = new Set<string | undefined>();
	/** The lines that still belong to the hidden message above them. */
	#hiddenRest: RegExp | undefined;

	shows(colouredLine: string): boolean {
		const line = stripVTControlCharacters(colouredLine);
		const message = messageIn(line);
		if (!message) return this.#showsUnprefixed(line);
		const {level, unit, isRelayed, text} = message;
		const isDebug = level === 'DEBUG' || level === 'TRACE';
		this.#inRecord.delete(undefined);
		this.#hiddenRest = isDebug && !isRelayed ? restOf(message) : undefined;
		if (!isRelayed) return !isDebug;
		// Terraform's standard output, which has these levels, may come in the middle of a record.
		if ((level === 'INFO' || level === 'STDOUT') && !recordStart.test(text)) return true;
		// A message in JSON may hold several lines.
		return (
			text
				.trimEnd()
				.split('\n')
				.filter(each => this.#isConsole(unit, each)).length > 0
		);
	}

	/** Whether an unfinished line asks the user something. */
	isPrompt(start: string): boolean {
		if (start.length > longestPrompt) return false;
		return /\(y\/n\) |[:?] $/.test(start) && !messageIn(stripVTControlCharacters(start)) && !recordStart.test(start);
	}

	#showsUnprefixed(line: string): boolean {
		if (stackFrame.test(line)) return false;
		if (this.#hiddenRest?.test(line)) return false;
		this.#hiddenRest = undefined;
		return this.#isConsole(undefined, line);
	}

	#isConsole(unit: string | undefined, text: string): boolean {
		if (recordStart.test(text)) this.#inRecord.add(unit);
		else if (consoleStart.test(text)) this.#inRecord.delete(unit);
		return !this.#inRecord.has(unit);
	}
}
