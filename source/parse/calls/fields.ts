import {backslash, newline, quote, space} from '../../log/codes.ts';
import type {Entry} from '../../log/entry.ts';
import {closingQuote} from '../../log/quotes.ts';
import {detached} from '../../store/node.ts';

/** Looks up the `key=value` fields of a record. */
export type Fields = (key: string) => string | undefined;

export type RecordText = {text: string | undefined; json: string | undefined};

/** Through Terraform 1.5 nothing in a quoted value is escaped, so only what follows a quote shows that it closes. */
const afterQuotedValue = /\s{1,4}[@\w.-]{1,80}=|$/y;
/** The SDKs' values hold XML, whose attributes are plain words. Their own keys are not, but for two. */
const afterSdkValue = /\s{1,4}(?:[@A-Z][\w-]{1,80}|[a-z]{1,20}[._][\w.-]{1,80}|timestamp|id)=|$/y;
const sdkKeyEnd = /(?<=body|summary|detail)/y;
const keyBeforeSign = /(?<=(?:^|\s)([@\w.-]{1,80}))/y;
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

/** A key, its place among those asked for, and the next with the same tail. */
type Wanted = {key: string; place: number; next: Wanted | undefined};

/** Gives a record's values for these keys in one walk over it. They are slices of its text, so none may be stored. */
export function fieldPicker(keys: readonly string[]): (record: RecordText) => (string | undefined)[] {
	const wantedByTail = new Array<Wanted | undefined>(tailCount).fill(undefined);
	for (const [place, key] of keys.entries()) {
		const tail = tailBefore(key, key.length);
		wantedByTail[tail] = {key, place, next: wantedByTail[tail]};
	}
	const noValues = keys.map((): string | undefined => undefined);
	return ({text = '', json}) => {
		if (json !== undefined) return keys.map(key => jsonField(json, key));
		const values = noValues.slice();
		for (let sign = text.indexOf('='), end = 0; sign !== -1; sign = text.indexOf('=', end)) {
			const tail = tailBefore(text, sign);
			end = skipValue(text, sign, tail);
			for (let wanted = wantedByTail[tail]; wanted; wanted = wanted.next)
				if (hasKeyAt(text, sign, wanted.key)) values[wanted.place] ??= valueAt(text, sign, end);
		}
		return values;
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
	const keys: string[] = [];
	for (const sign of equalsSigns(text).places) {
		keyBeforeSign.lastIndex = sign;
		const key = keyBeforeSign.exec(text)?.[1];
		if (key) keys.push(key);
	}
	return keys;
}

/** A text record's message, less its fields. */
export function messageOf(text: string): string {
	return text.replace(/:\s+[@\w.-]{1,80}=[\s\S]*/, '');
}

/** For each field: where its `=` stands, where a quoted or barred value ends, and the tail of its key. */
type Signs = {places: number[]; ends: number[]; tails: number[]};

const tailCount = 2 ** 10;
/** The low five bits of a key's last two characters, which dismiss most other keys. A key has two or more. */
const tailBefore = (text: string, end: number) =>
	((text.charCodeAt(end - 2) & 0x1f) << 5) | (text.charCodeAt(end - 1) & 0x1f);
const sdkTails = ['body', 'summary', 'detail'].map(key => tailBefore(key, key.length));

function equalsSigns(text: string): Signs {
	const signs: Signs = {places: [], ends: [], tails: []};
	for (let sign = text.indexOf('='), end = 0; sign !== -1; sign = text.indexOf('=', end)) {
		const tail = tailBefore(text, sign);
		end = skipValue(text, sign, tail);
		signs.places.push(sign);
		signs.ends.push(end);
		signs.tails.push(tail);
	}
	return signs;
}

/** Where to look for the next field. A quoted or barred value may hold text that reads like one. */
function skipValue(text: string, sign: number, tail: number): number {
	const opening = text.charCodeAt(sign + 1);
	if (opening === quote) return quotedEndFrom(text, sign + 2, sdkTails.includes(tail) && sdkKeyAt(text, sign));
	return opening === newline ? barsEndFrom(text, sign + 2) : sign + 1;
}

function sdkKeyAt(text: string, sign: number): boolean {
	sdkKeyEnd.lastIndex = sign;
	return sdkKeyEnd.test(text);
}

function quotedEndFrom(text: string, start: number, isSdkValue: boolean): number {
	const after = isSdkValue ? afterSdkValue : afterQuotedValue;
	let last = start;
	for (let at = text.indexOf('"', start); at !== -1; at = text.indexOf('"', at + 1)) {
		last = at;
		after.lastIndex = at + 1;
		if (text.charCodeAt(at - 1) !== backslash && after.test(text)) break;
	}
	return last;
}

function barsEndFrom(text: string, start: number): number {
	let end = start;
	for (barredLine.lastIndex = start; barredLine.test(text); ) end = barredLine.lastIndex;
	return end;
}

function hasKeyAt(text: string, sign: number, key: string): boolean {
	const at = sign - key.length;
	const startsWord = at === 0 || (at > 0 && text.charCodeAt(at - 1) <= space);
	return startsWord && text.substring(at, sign) === key;
}

function textField(text: string, {places, ends, tails}: Signs, key: string): string | undefined {
	const tail = tailBefore(key, key.length);
	for (let index = tails.indexOf(tail); index !== -1; index = tails.indexOf(tail, index + 1)) {
		const sign = places[index] ?? 0;
		if (hasKeyAt(text, sign, key)) return valueAt(text, sign, ends[index] ?? 0);
	}
	return undefined;
}

function valueAt(text: string, sign: number, end: number): string | undefined {
	const start = sign + 1;
	if (text[start] === '\n') return blockValue(text, start + 1);
	if (text[start] !== '"') {
		bareValue.lastIndex = start;
		return bareValue.test(text) ? text.slice(start, bareValue.lastIndex) : undefined;
	}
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
