import {stringEnd} from './escapes.ts';
import type {Message} from './message.ts';
import type {Spread} from './span.ts';

/** What a later line holds of a value. */
export interface Piece {
	/** The secret parts of the line's message. */
	parts: Array<{start: number; end: number}>;
	isLast: boolean;
}

/** A secret that goes on past the line where it began. */
export interface OpenValue {
	/** Absent once the value has been counted. */
	kind: string | undefined;
	spread?: Spread | undefined;
	/** What the lines are inside of for as long as this stays open. It makes secrets of some ordinary names. */
	setting?: RegExp;
	/** Reads the next line from the same writer. */
	read(message: Message, opening: Message): Piece;
}

export const OVER: Piece = {parts: [], isLast: true};
export const NOT_YET: Piece = {parts: [], isLast: false};

export const piece = (start: number, end: number, isLast = false): Piece => ({parts: [{start, end}], isLast});
const whole = (text: string) => piece(0, text.length);

/** Whether a line starts a record, in a log whose records are not single lines that a plugin printed. */
export const startsRecord = ({logger}: Message, opening: Message) => logger !== undefined && !opening.logger;

/** The lines after a PEM or PGP private key's BEGIN line. */
export function keyBody(kind: string | undefined): OpenValue {
	return {
		kind,
		spread: 'always',
		read({text}) {
			if (text === '' || /^(?:Proc-Type|DEK-Info|Version|Comment):/.test(text)) return NOT_YET;
			// A plan's diff marks each line, and a body that was cut short ends with a note.
			const body = /^([+-] +)?([A-Za-z0-9+/=]+)(?=$|-----END|\\n|"(?![^\s,}\]])|<|\.\.\.| ?\[truncated)/.exec(text);
			if (!body) return OVER;
			return piece(body[1]?.length ?? 0, body[0].length, !/^(?:\\n)?$/.test(text.slice(body[0].length)));
		},
	};
}

/** hclog's `  | ` lines after `  name=`. */
export function blockValue(kind: string): OpenValue {
	return {kind, spread: 'ifRandom', read: ({text, bars}, opening) => (bars > opening.bars ? whole(text) : OVER)};
}

/** The lines of a YAML block, which are indented further than its name. */
export function indentedValue(kind: string): OpenValue {
	return {kind, spread: 'ifRandom', read: ({text, indent}, opening) => (indent > opening.indent ? whole(text) : OVER)};
}

export function heredocValue(kind: string, marker: string): OpenValue {
	return {
		kind,
		spread: 'ifRandom',
		read(message, opening) {
			const {text} = message;
			// A diagnostic quotes only the first line of a heredoc, and a new record means that the rest never came.
			const isAbandoned = /^\d+: /.test(opening.text) || startsRecord(message, opening);
			return isAbandoned || text.startsWith(marker) ? OVER : whole(text);
		},
	};
}

/** A JSON string on the line after its name. */
export function nextLineValue(kind: string): OpenValue {
	return {kind, spread: 'always', read: ({text}) => (text.startsWith('"') ? piece(1, stringEnd(text, 1), true) : OVER)};
}

/** A string or element that its line left open. Bodies are often cut short, so the closer may never come. */
export function unclosedValue(kind: string | undefined, closer: string): OpenValue {
	return {
		kind,
		spread: 'ifRandom',
		read({text, bars, logger}, opening) {
			if (bars < opening.bars || logger === '' || /^[\w.@-]+="/.test(text)) return OVER;
			const end = closer === '</' ? text.indexOf('<') : stringEnd(text, 0, closer);
			if (end === -1 || end === text.length) return /\s|^-+$/.test(text) ? OVER : whole(text);
			const closes = closer === '</' ? text.startsWith(closer, end) : /^[\s,}\]]?$/.test(text.charAt(end + 1));
			return closes ? piece(0, end, true) : OVER;
		},
	};
}

/** More of a long token that ran to the end of its line. */
export function wrappedToken(): OpenValue {
	return {
		kind: undefined,
		read({text}) {
			const isFragment =
				/^[\w+/%~.-]+=*$/.test(text) && /[A-Z=]|^[0-9a-f]+$/.test(text) && (text.length >= 16 || /[\d=]/.test(text));
			return isFragment ? piece(0, text.length, text.endsWith('=')) : OVER;
		},
	};
}
