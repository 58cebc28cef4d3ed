import type {Message} from './envelope.ts';
import {nextQuote} from './quoting.ts';

/** What a later line holds of a value. */
export interface Piece {
	/** The secret part of the line's message; none if `end` is 0. */
	start?: number;
	end: number;
	isLast: boolean;
}

/** A secret that goes on past the line where it began. */
export interface OpenValue {
	/** Absent once the value has been counted. */
	kind: string | undefined;
	/** Set when a field called `value` is a secret for as long as this stays open. */
	marksValue?: boolean;
	/** Reads the next line from the same writer. */
	read(message: Message, opening: Message): Piece;
}

const OVER: Piece = {end: 0, isLast: true};
const NOT_YET: Piece = {end: 0, isLast: false};

const whole = (text: string): Piece => ({end: text.length, isLast: false});

/** The lines after a PEM or PGP private key's BEGIN line. */
export function keyBody(kind: string | undefined): OpenValue {
	return {
		kind,
		read({text}) {
			if (text === '' || /^(?:Proc-Type|DEK-Info|Version|Comment):/.test(text)) return NOT_YET;
			// A plan's diff marks each line, and a body that was cut short ends with a note.
			const body = /^([+-] +)?([A-Za-z0-9+/=]+)(?=$|-----END|\\n|"(?![^\s,}\]])|<|\.\.\.| ?\[truncated)/.exec(text);
			if (!body) return OVER;
			return {start: body[1]?.length ?? 0, end: body[0].length, isLast: !/^(?:\\n)?$/.test(text.slice(body[0].length))};
		},
	};
}

/** hclog's `  | ` lines after `  name=`. */
export function blockValue(kind: string): OpenValue {
	return {kind, read: ({text, bars}, opening) => (bars > opening.bars ? whole(text) : OVER)};
}

/** The lines of a YAML block, which are indented further than its name. */
export function indentedValue(kind: string): OpenValue {
	return {kind, read: ({text, indent}, opening) => (indent > opening.indent ? whole(text) : OVER)};
}

export function heredocValue(kind: string, marker: string): OpenValue {
	return {
		kind,
		read({text, logger}, opening) {
			// A diagnostic quotes only the first line of a heredoc, and a new record means that the rest never came.
			const isAbandoned = /^\d+: /.test(opening.text) || (logger !== undefined && !opening.logger);
			return isAbandoned || text.startsWith(marker) ? OVER : whole(text);
		},
	};
}

/** A JSON string on the line after its name. */
export function nextLineValue(kind: string): OpenValue {
	return {kind, read: ({text}) => (text.startsWith('"') ? {start: 1, end: nextQuote(text, 1), isLast: true} : OVER)};
}

/** A string or element that its line left open. Bodies are often cut short, so the closer may never come. */
export function unclosedValue(kind: string | undefined, closer: string): OpenValue {
	return {
		kind,
		read({text, bars, logger}, opening) {
			if (bars < opening.bars || logger === '' || /^[\w.@-]+="/.test(text)) return OVER;
			const end = closer === '</' ? text.indexOf('<') : nextQuote(text, 0, closer);
			if (end === -1 || end === text.length) return /\s|^-+$/.test(text) ? OVER : whole(text);
			const closes = closer === '</' ? text.startsWith(closer, end) : /^[\s,}\]]?$/.test(text.charAt(end + 1));
			return closes ? {end, isLast: true} : OVER;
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
			return isFragment ? {end: text.length, isLast: text.endsWith('=')} : OVER;
		},
	};
}

/** The `value` field of a pretty-printed object: on the next line, or anywhere before the object ends. */
export function secretValueBelow(untilObjectEnds: boolean): OpenValue {
	return {
		kind: undefined,
		marksValue: true,
		read: ({text}) => (untilObjectEnds && /^["<]?\w+(?:"?:|>| +=)/.test(text) ? NOT_YET : OVER),
	};
}
