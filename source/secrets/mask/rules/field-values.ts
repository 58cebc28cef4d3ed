import {stringEnd} from '../escapes.ts';
import {standsAt} from './sticky.ts';

/** Where a field's value lies. `closer` is set when the line ends before the value does. */
export interface Value {
	start: number;
	end: number;
	closer?: string;
	/** A JSON number, whose stand-in needs quotes. */
	isNumber?: boolean;
	/** Set in a collection, where the value's own key is a secret's name. */
	isSecret?: boolean;
}

export interface Field {
	name: string;
	kind: string;
	nameStart: number;
	/** `=`, `:`, `>` or a word, with any quote and spaces around it. */
	separator: string;
	valueStart: number;
}

/** What is decided before a value is read to its end is decided on this many characters, which keeps time linear. */
const PREVIEW = 200;

/** What Go, cty and JSON lists put before a string. */
const BEFORE_STRING = [
	/\[\]string\{|\[ ?|\(\*string\)\(/,
	/(?:planned value )?cty\.StringVal\(|tftypes\.String</,
	/[*&]terraform\.ResourceAttrDiff\{Old:/,
];
const WRAPPER = new RegExp(`(?:${BEFORE_STRING.map(({source}) => source).join('|')})?["']`, 'y');
const NEXT_IN_CHANGE =
	/ [=-]> "|, New:"|, NewComputed:\w+, NewRemoved:\w+, NewExtra:"|\)[a-z ]{1,40} cty\.StringVal\("/y;
const NEXT_IN_LIST = /, ?"/y;

/** A delimiter ends a bare value only where another field, or nothing, follows: passwords contain them too. */
const BARE_END = /[\s\x1b]|[&;,](?=[\w.%-]{1,80}=|amp;)|[;,](?=["'\s]|$)|["'](?!\w)|<\/|:(?!\S)/g;
const GO_VALUE_END = /[\s\x1b\]}"]|,(?!\S)/g;
const HEADER_END = /\x1b|'(?!\S)|$/g;
const CONNECTION_STRING_END = /[;"\x1b]| [\w.@]{1,80}=/g;
const HCL_VALUE_END = /[\x1b"]|,? [\w.@]{1,80} ?=| \}/g;
const BRACKET_END = /\]/g;
const ELEMENT_END = /</g;
const CDATA_END = /\]\]>/g;

const EXPRESSION = /^(?:(?:var|local|module|data|each|self|[a-z0-9]+_\w+)\.[a-z_]|\w+\(|[[{(]|<<)/;
/** hclog puts a colon between a message, which may end in any word, and its fields. Base64 ends at its `=`. */
const NEXT_FIELD = /^@?[a-z][a-z_.]*=[^\s=]/;
export const AUTHORIZATION_SCHEME =
	/^(?:Bearer|Basic|Digest|Negotiate|NTLM|Token|OAuth|SharedKey(?:Lite)?|SSWS|AWS|ApiKey)(?: +|$)/i;

function endOf(pattern: RegExp, text: string, from: number): number {
	pattern.lastIndex = from;
	return pattern.exec(text)?.index ?? text.length;
}

function after(pattern: RegExp, text: string, at: number): number | undefined {
	return standsAt(pattern, text, at) ? pattern.lastIndex : undefined;
}

/** Reads the values of a secret field: several for a list or a change, none where the text is only prose. */
export function readValues(text: string, field: Field): Value[] {
	const {separator, valueStart} = field;
	if (separator.endsWith('>')) return readElement(text, field);
	const stringStart = after(WRAPPER, text, valueStart);
	if (stringStart !== undefined) return readStrings(text, stringStart, text[valueStart] === '[');

	const preview = text.slice(valueStart, valueStart + PREVIEW);
	if (separator.startsWith('"') || separator.startsWith("'")) {
		const digits = /^\d{4,}(?=\s*(?:[,}]|$))/.exec(preview)?.[0];
		return digits ? [{start: valueStart, end: valueStart + digits.length, isNumber: true}] : [];
	}
	const end = bareValueEnd(text, field, preview);
	if (!end) return [];
	const start = end === BRACKET_END ? valueStart + 1 : valueStart;
	return [{start, end: endOf(end, text, start)}];
}

function readStrings(text: string, firstStart: number, isList: boolean): Value[] {
	const values: Value[] = [];
	let start: number | undefined = firstStart;
	while (start !== undefined) {
		const quote: string = text.charAt(start - 1);
		const end = stringEnd(text, start, quote);
		if (end === text.length) return [...values, {start, end, closer: quote}];
		values.push({start, end});
		start = after(isList ? NEXT_IN_LIST : NEXT_IN_CHANGE, text, end + 1);
	}
	return values;
}

function readElement(text: string, {nameStart, valueStart}: Field): Value[] {
	const before = text.slice(Math.max(0, nameStart - 40), nameStart);
	if (!/<(?:\w+:)?$/.test(before)) return [];
	if (text.startsWith('<![CDATA[', valueStart)) {
		const start = valueStart + '<![CDATA['.length;
		return [{start, end: endOf(CDATA_END, text, start)}];
	}
	const end = endOf(ELEMENT_END, text, valueStart);
	if (end < text.length) return text[end + 1] === '/' ? [{start: valueStart, end}] : [];
	// After a word and with no end tag, it is a placeholder: "pass <token> to log in".
	return /(?:^|[>"])\s*<(?:\w+:)?$/.test(before) ? [{start: valueStart, end, closer: '</'}] : [];
}

/** The pattern that ends an unquoted value, or undefined if what follows the name is no value. */
function bareValueEnd(text: string, field: Field, preview: string): RegExp | undefined {
	const {name, nameStart, separator} = field;
	const before = text[nameStart - 1] ?? '';
	if (preview === '' || preview.startsWith('\\"')) return undefined;
	if (separator === '=') {
		if (field.kind === 'authorization header' && AUTHORIZATION_SCHEME.test(preview)) return HCL_VALUE_END;
		return before === ';' ? CONNECTION_STRING_END : BARE_END;
	}
	if (separator === ' ') return /^[-<]/.test(preview) ? undefined : BARE_END;
	if (separator.includes('='))
		return separator.startsWith(' ') && !EXPRESSION.test(preview) ? HCL_VALUE_END : undefined;
	// A colon also follows addresses, and the parts of an ARN or a path.
	if (!separator.includes(':') || name.includes('.') || /[:/]/.test(before)) return undefined;
	if (separator !== ':') return endAfterColon(field, preview);
	if (/^(?:[*&({]|\[\]|map\[|interface |\w+\.\w+[{(])/.test(preview)) return undefined;
	return preview.startsWith('[') ? BRACKET_END : GO_VALUE_END;
}

/** Tells a header or a line of YAML from an error such as "cannot refresh token: connection refused". */
function endAfterColon({name, kind, nameStart}: Field, preview: string): RegExp | undefined {
	if (/^(?:[[{]|[|>][+-]?$)/.test(preview)) return undefined;
	const isHeader = /^(?:[xX]-|[A-Z]\w*-[A-Z])/.test(name);
	if (isHeader || (kind === 'cookie' && /^[^\s=]+=/.test(preview))) return HEADER_END;
	if (kind === 'authorization header' && (nameStart === 0 || AUTHORIZATION_SCHEME.test(preview))) return HEADER_END;
	if (NEXT_FIELD.test(preview)) return undefined;
	if (nameStart === 0 && (!preview.includes(' ') || (kind === 'password' && /^[a-z]/.test(name)))) return HEADER_END;
	const word = preview.slice(0, endOf(/[\s"]/g, preview, 0));
	const looksRandom = word.length >= 6 && /\d/.test(word) && /[a-z]/i.test(word) && !/[:/]|\.[a-z_]/.test(word);
	const startsSentence = word.length < 20 && /^ [a-z]+(?: |$)/.test(preview.slice(word.length));
	return looksRandom && !startsSentence ? BARE_END : undefined;
}
