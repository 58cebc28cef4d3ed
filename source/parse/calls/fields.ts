import {newline, quote, space} from '../../log/codes.ts';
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
const sdkKeyEnd = /(?<=body|summary|detail)/y;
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

/** For each field: where its `=` stands, where a quoted or barred value ends, and the tail of its key. */
type Signs = {places: number[]; ends: number[]; tails: number[]};

const tailBefore = (text: string, end: number) => (text.charCodeAt(end - 2) << 8) | text.charCodeAt(end - 1);
const sdkTails = ['body', 'summary', 'detail'].map(key => tailBefore(key, key.length));

/** It steps over values, since a body may hold text that reads like a field. */
function equalsSigns(text: string): Signs {
	const signs: Signs = {places: [], ends: [], tails: []};
	for (let at = text.indexOf('='); at !== -1; ) {
		const tail = tailBefore(text, at);
		const opening = text.charCodeAt(at + 1);
		let end = at + 1;
		if (opening === quote) end = quotedEndFrom(text, at + 2, sdkTails.includes(tail) && sdkKeyAt(text, at));
		else if (opening === newline) end = barsEndFrom(text, at + 2);
		signs.places.push(at);
		signs.ends.push(end);
		signs.tails.push(tail);
		at = text.indexOf('=', end);
	}
	return signs;
}

function sdkKeyAt(text: string, sign: number): boolean {
	sdkKeyEnd.lastIndex = sign;
	return sdkKeyEnd.test(text);
}

function quotedEndFrom(text: string, start: number, isSdkValue: boolean): number {
	const ending = isSdkValue ? sdkQuotedEnd : quotedEnd;
	ending.lastIndex = start;
	return ending.test(text) ? ending.lastIndex - 1 : Math.max(start, text.lastIndexOf('"'));
}

function barsEndFrom(text: string, start: number): number {
	let end = start;
	for (barredLine.lastIndex = start; barredLine.test(text); ) end = barredLine.lastIndex;
	return end;
}

/** A record is asked for many keys that it lacks, and their tails dismiss most. A key has two characters or more. */
function indexOfKey(text: string, {places, tails}: Signs, key: string): number {
	const tail = tailBefore(key, key.length);
	for (let index = 0; index < tails.length; index++) {
		if (tails[index] !== tail) continue;
		const at = (places[index] ?? 0) - key.length;
		const startsWord = at === 0 || (at > 0 && text.charCodeAt(at - 1) <= space);
		if (startsWord && text.substring(at, at + key.length) === key) return index;
	}
	return -1;
}

function textField(text: string, signs: Signs, key: string): string | undefined {
	const index = indexOfKey(text, signs, key);
	if (index === -1) return undefined;
	const start = (signs.places[index] ?? 0) + 1;
	if (text[start] === '\n') return blockValue(text, start + 1);
	if (text[start] !== '"') {
		bareValue.lastIndex = start;
		return bareValue.test(text) ? text.slice(start, bareValue.lastIndex) : undefined;
	}
	const value = text.slice(start + 1, signs.ends[index]);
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
