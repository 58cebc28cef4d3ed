import {space} from '../../log/codes.ts';
import type {Entry} from '../../log/entry.ts';
import {closingQuote} from '../../log/quotes.ts';
import {detached} from '../../store/node.ts';

/** Looks up the `key=value` fields of a record. */
export type Fields = (key: string) => string | undefined;

/** Through Terraform 1.5 nothing in a quoted value is escaped, so only what follows a quote shows that it closes. */
const quotedEnd = /(?<!\\)"(?=\s{1,4}[@\w.-]{1,80}=|$)/g;
/** The SDKs' values hold XML, whose attributes are plain words. Their own keys are not, but for two. */
const sdkQuotedEnd = /(?<!\\)"(?=\s{1,4}(?:[@A-Z][\w-]{1,80}|[a-z]{1,20}[._][\w.-]{1,80}|timestamp|id)=|$)/g;
const quotedValue = new RegExp(`="[^]*?(?:${quotedEnd.source}|$)`, 'g');
const anyKey = /\s[@\w.-]{1,80}=/g;
const barredLine = / *\| ?([^\n]*)\n?/y;
const bareValue = /\S*/y;

/** The fields of a record of one line. */
export function fieldsIn(entry: Entry): Fields {
	return fieldsOf(entry.isJson ? '' : entry.content, entry.json);
}

/** `json` is the whole line, if the record is JSON. */
export function fieldsOf(text: string, json: string | undefined): Fields {
	const signs = equalsSigns(json === undefined ? text : '');
	return key => {
		const value = json === undefined ? textField(text, signs, key) : jsonField(json, key);
		return value && detached(value);
	};
}

/** The value of the first of these keys that a record has. */
export function firstOf(field: Fields, keys: readonly string[]): string | undefined {
	for (const key of keys) {
		const value = field(key);
		if (value !== undefined) return value;
	}
	return undefined;
}

export function keysIn(text: string, json: string | undefined): string[] {
	if (json !== undefined) return Array.from(json.matchAll(/[{,] ?"([@\w.-]{1,80})":/g), ([, key = '']) => key);
	// What looks like a key inside a value is none.
	const valueless = text.replace(/^ *\|.*/gm, '').replace(quotedValue, '=');
	return (` ${valueless}`.match(anyKey) ?? []).map(key => key.slice(1, -1));
}

/** A text record's message, less its fields. */
export function messageOf(text: string): string {
	return text.replace(/:\s+[@\w.-]{1,80}=[\s\S]*/, '');
}

/** Where each `=` stands, and the tail of what is before it. A record is asked for many keys, most of which it lacks. */
type Signs = {places: number[]; tails: number[]};

const tailBefore = (text: string, end: number) => (text.charCodeAt(end - 2) << 8) | text.charCodeAt(end - 1);

function equalsSigns(text: string): Signs {
	const signs: Signs = {places: [], tails: []};
	for (let at = text.indexOf('='); at !== -1; at = text.indexOf('=', at + 1)) {
		signs.places.push(at);
		signs.tails.push(tailBefore(text, at));
	}
	return signs;
}

/** Where the value of a key of two or more characters starts, or zero. */
function valueStart(text: string, {places, tails}: Signs, key: string): number {
	const tail = tailBefore(key, key.length);
	for (let index = tails.indexOf(tail); index !== -1; index = tails.indexOf(tail, index + 1)) {
		const at = (places[index] ?? 0) - key.length;
		const startsWord = at === 0 || (at > 0 && text.charCodeAt(at - 1) <= space);
		if (startsWord && text.startsWith(key, at)) return at + key.length + 1;
	}
	return 0;
}

function textField(text: string, signs: Signs, key: string): string | undefined {
	const start = valueStart(text, signs, key);
	if (start === 0) return undefined;
	if (text[start] === '\n') return blockValue(text, start + 1);
	if (text[start] !== '"') {
		bareValue.lastIndex = start;
		return bareValue.test(text) ? text.slice(start, bareValue.lastIndex) : undefined;
	}
	const ending = /(?:body|summary|detail)$/.test(key) ? sdkQuotedEnd : quotedEnd;
	ending.lastIndex = start + 1;
	const end = ending.exec(text)?.index ?? Math.max(start + 1, text.lastIndexOf('"'));
	const value = text.slice(start + 1, end);
	return value.includes('\\"') ? value.replaceAll('\\"', '"') : value;
}

/** From Terraform 1.6, a value of several lines stands below its key, each line behind a bar. */
function blockValue(text: string, start: number): string {
	const lines: string[] = [];
	barredLine.lastIndex = start;
	for (let match = barredLine.exec(text); match; match = barredLine.exec(text)) lines.push(match[1] ?? '');
	return lines.join('\n');
}

function jsonField(json: string, key: string): string | undefined {
	const at = json.indexOf(`"${key}":`);
	if (at === -1) return undefined;
	let start = at + key.length + 3;
	if (json[start] === ' ') start++;
	if (json[start] !== '"') return /^[^,}]*/.exec(json.slice(start, start + 40))?.[0];
	const quoted = json.slice(start, closingQuote(json, start, json.length) + 1);
	try {
		return quoted.includes('\\') ? (JSON.parse(quoted) as string) : quoted.slice(1, -1);
	} catch {
		return undefined;
	}
}
