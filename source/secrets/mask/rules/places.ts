import {type SecretPlace, secretPlaces} from '../../../providers/secret-places.ts';
import {NOT_YET, type OpenValue, OVER, piece, startsRecord} from '../continuations.ts';
import {stringEnd} from '../escapes.ts';
import {MASK, type Match} from '../span.ts';
import {lettersOf, secretKind} from './field-names.ts';
import type {Field, Value} from './field-values.ts';

const ANY_NAME = new RegExp(secretPlaces.map(({name}) => name.source).join('|'));
const ANY_HINT = new RegExp(secretPlaces.flatMap(({hints}) => hints).join('|'), 'i');
const LONGEST_NAME = 100;

/** The place for secrets that a field of this name is, given what its line is inside of. */
export function placeNamed(name: string, settings: ReadonlySet<RegExp>): SecretPlace | undefined {
	if (name.length > LONGEST_NAME || (settings.size === 0 && !ANY_HINT.test(name))) return undefined;
	const letters = lettersOf(name);
	if (!ANY_NAME.test(letters)) return undefined;
	return secretPlaces.find(place => place.name.test(letters) && (!place.within || settings.has(place.within)));
}

/** A bracket, perhaps after the name of a Go, cty or tftypes type. */
const OPENING = /(?:planned value )?[\w.*&]{0,60}[[{(]|<[a-z]/iy;
/** Core's warnings compare two values, with words between them. */
const COMPARISON = 'planned value ';
const TOKEN = /"|\bmap\[(?!string\])|[[{(\]})>]|(?<=[\w\]])</g;
const CLOSERS: Record<string, string> = {'[': ']', '{': '}', '(': ')', '<': '>'};
/** In a list of pairs, these hold what the secret is called. */
const LABEL = /\b(?:name|key|type)"? {0,40}[:=] ?(?:cty\.StringVal\()?$/i;
const KEY_BEFORE = /(?<=([\w.-]{1,100})"? {0,40}[:=] ?[\w.(<]{0,20})/y;
const AFTER_KEY = / {0,40}[:=](?!>)/y;
const ELEMENT_TEXT = /(?:\s{0,40}<\w+>)+([^<]+)/y;

/** Whether a field holds a map, a list or an element, or heads the lines of one in YAML. */
export function isCollectionAt(text: string, {valueStart}: Field): boolean {
	OPENING.lastIndex = valueStart;
	return valueStart === text.length || OPENING.test(text);
}

/** Reads every value of a collection, in JSON, HCL, YAML, XML or any of Go's ways to print one. Keys stay. */
export function* readCollection(text: string, field: Field, opened: OpenValue[]): Generator<Value> {
	const {kind, separator, nameStart, valueStart} = field;
	if (separator.endsWith('>')) {
		ELEMENT_TEXT.lastIndex = valueStart;
		const content = ELEMENT_TEXT.exec(text)?.[1];
		if (content && text[nameStart - 1] === '<')
			yield {start: ELEMENT_TEXT.lastIndex - content.length, end: ELEMENT_TEXT.lastIndex};
	} else if (valueStart === text.length) {
		opened.push(yamlValues(kind));
	} else {
		const closers: string[] = [];
		yield* valuesIn(text, valueStart, closers);
		if (closers.length > 0 && !text.startsWith(COMPARISON, valueStart)) opened.push(bracketedValues(kind, closers));
	}
}

/** Reads on until every bracket is closed. `closers` holds those that are due. */
function* valuesIn(text: string, from: number, closers: string[]): Generator<Value> {
	const isComparison = text.startsWith(COMPARISON, from);
	for (let position = from; position < text.length; ) {
		TOKEN.lastIndex = position;
		const found = TOKEN.exec(text);
		if (!found) return;
		const [token] = found;
		position = found.index + token.length;
		if (token === '"') {
			const value = {start: position, end: stringEnd(text, position)};
			position = value.end + 1;
			AFTER_KEY.lastIndex = position;
			const before = text.slice(Math.max(0, found.index - 160), found.index);
			const isLabel = closers.at(-2) === ']' && LABEL.test(before);
			if (isLabel || AFTER_KEY.test(text)) continue;
			KEY_BEFORE.lastIndex = before.length;
			yield {...value, isSecret: secretKind(KEY_BEFORE.exec(before)?.[1] ?? '') !== undefined};
		} else if (token === 'map[') {
			// Go's `%v` quotes nothing, so where one value ends cannot be told.
			const end = closingBracket(text, position);
			yield {start: position, end};
			position = end + 1;
			if (closers.length === 0) return;
		} else if (token in CLOSERS) {
			closers.push(CLOSERS[token] ?? '');
		} else if (token === closers.at(-1)) {
			closers.pop();
			// A type's brackets are followed at once by more of the type, or by the value's.
			if (closers.length === 0 && !isComparison && !/[\w[{(<]/.test(text.charAt(position))) return;
		}
	}
}

function closingBracket(text: string, from: number): number {
	let depth = 1;
	for (let at = from; at < text.length; at++) {
		if (text[at] === '[') depth++;
		else if (text[at] === ']' && --depth === 0) return at;
	}
	return text.length;
}

function bracketedValues(kind: string, closers: string[]): OpenValue {
	return {
		kind,
		spread: 'ifRandom',
		read(message, opening) {
			const {text, bars, logger} = message;
			if (bars < opening.bars || logger === '' || /^\d+: /.test(opening.text)) return OVER;
			return {parts: [...valuesIn(text, 0, closers)], isLast: closers.length === 0};
		},
	};
}

function yamlValues(kind: string): OpenValue {
	return {
		kind,
		spread: 'ifRandom',
		read(message, opening) {
			const {text, indent} = message;
			if (indent <= opening.indent || startsRecord(message, opening)) return OVER;
			const start = /^[\w.-]+:(?: +|$)/.exec(text)?.[0].length ?? 0;
			return /^[|>]?[+-]?$/.test(text.slice(start)) ? NOT_YET : piece(start, text.length);
		},
	};
}

/** A Go struct printed without field names, after the name of a place: `… element at index 0: {"a.b" <null> "x"}`. */
const ELEMENT_OF_PLACE = /\b(\w{1,40}) element at index \d+: \{"[^"]{0,200}" \S{1,20} "/;

export function* findElementOfPlace(text: string, settings: ReadonlySet<RegExp>): Generator<Match> {
	const found = text.includes(' element at index ') ? ELEMENT_OF_PLACE.exec(text) : undefined;
	const kind = placeNamed(found?.[1] ?? '', settings)?.kind;
	if (!found || !kind) return;
	const start = found.index + found[0].length;
	yield {start, end: stringEnd(text, start), evidenceAt: found.index, kind, standIn: MASK, spread: 'ifRandom'};
}
