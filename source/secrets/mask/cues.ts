import {secretPlaces} from '../../providers/secret-places.ts';
import {detached} from '../../store/node.ts';
import {Hints} from './hints.ts';
import {ARGUMENT_HINTS} from './rules/arguments.ts';
import {BINARY_CUES, BINARY_HINTS, RAW_BINARY_MARKS} from './rules/binary.ts';
import {NAME_HINTS, secretKind} from './rules/field-names.ts';
import {placeNamed} from './rules/places.ts';
import {SENTENCE_CUE} from './rules/sentences.ts';
import {SETTING_HINTS, SETTINGS} from './rules/settings.ts';
import {standsAt} from './rules/sticky.ts';
import {BEARER_HINT, TOKEN_CUES, TOKEN_HINTS} from './rules/tokens.ts';

const TEXT_HINTS = [
	NAME_HINTS,
	[...TOKEN_HINTS, ...ARGUMENT_HINTS, BEARER_HINT],
	SETTING_HINTS,
	secretPlaces.flatMap(({hints}) => hints),
];
const VALUE_HINTS = new Hints(...TEXT_HINTS);
const HINTS = new Hints(...TEXT_HINTS, BINARY_HINTS);

/** The bit of each list of hints, in the order above. */
enum List {
	name = 1,
	shape = 2,
	setting = 4,
	place = 8,
	binary = 16,
}

const SHAPE = new RegExp([...TOKEN_CUES, ...ARGUMENT_HINTS, BEARER_HINT].join('|'), 'y');
const SENTENCE = new RegExp(SENTENCE_CUE, 'iy');
const PRIVATE_KEY = /KEY(?: BLOCK)?-----/y;
const SIGNATURE = /signature=/iy;
const BINARY = new RegExp(BINARY_CUES.join('|'), 'y');
const SETTING = new RegExp(SETTINGS.map(({source}) => source).join('|'));
const SETTING_REACH = 40;
const NO_SETTINGS = new Set<RegExp>();

const NAME_REACH = 200;
const IS_NAME_CODE = Array.from({length: 128}, (_, code) => /[\w.-]/.test(String.fromCharCode(code)));
/** The end of an instance key, or of a string that the next field follows, unless that is the value that it names. */
const ONLY_A_STRING = String.raw`\\*"(?:\]| (?![vV]alue=|[pP]arameter[vV]alue=)[\w.@-]{1,80}=)`;
const XML_ATTRIBUTE = String.raw` [\w:]{1,40}=\\*"[^"<>]{0,200}"(?:>|\\+u003e)`;
/** What can follow a field's name, behind any number of escapes. */
const AFTER_NAME = new RegExp(String.raw`(?!${ONLY_A_STRING})["'\\>:=]| +[:=]| is | element |${XML_ATTRIBUTE}`, 'y');
const NAME_END = /[\w.-]{0,200}/y;
const LINE_END = /[\r\n]|$/y;
const ESCAPE_LETTERS = /^(?:u[\da-f]{4}|[nrt])/i;

const MOST_NAMES = 20_000;
const verdicts = new Map<string, boolean>();

/**
 * A cue is a spot where a rule may find something: a secret's name before a separator, or the start of a known shape.
 * No rule matches a line without one, so most lines cost only this search. With none left, it gives the text's length.
 */
export function nextCue(text: string, from: number): number {
	return HINTS.find(text, from, (at, lists) => isTextCue(text, at, lists) || isBinaryCue(text, at, lists));
}

/** The next cue for something that could be looked for elsewhere, which a binary body or a signature cannot. */
export function nextValueCue(text: string, from: number, accepts: (at: number) => boolean): number {
	const isSignature = (at: number, lists: number) => (lists & List.name) !== 0 && standsAt(SIGNATURE, text, at);
	return VALUE_HINTS.find(
		text,
		from,
		(at, lists) => !isSignature(at, lists) && isTextCue(text, at, lists) && accepts(at),
	);
}

export const hasRawBinary = (text: string) => RAW_BINARY_MARKS.some(mark => text.includes(mark));

export const hasCue = (text: string) => nextCue(text, 0) < text.length || hasRawBinary(text);

function isBinaryCue(text: string, at: number, lists: number): boolean {
	return (lists & List.binary) !== 0 && standsAt(BINARY, text, at);
}

function isTextCue(text: string, at: number, lists: number): boolean {
	if (lists & List.shape && standsAt(SHAPE, text, at)) return true;
	if (lists & List.name && (standsAt(SENTENCE, text, at) || standsAt(PRIVATE_KEY, text, at))) return true;
	if (standsAt(NAME_END, text, at + 1) && isSecretNameAt(text, at, NAME_END.lastIndex)) return true;
	return (lists & List.setting) !== 0 && SETTING.test(text.slice(Math.max(0, at - SETTING_REACH), at + SETTING_REACH));
}

function isSecretNameAt(text: string, at: number, end: number): boolean {
	let start = at + 1;
	while (start > at - NAME_REACH && IS_NAME_CODE[text.charCodeAt(start - 1)]) start--;
	// A line break may have parted a name in a sentence from its value.
	const endsLine = text[start - 1] === ' ' && standsAt(LINE_END, text, end);
	if (!endsLine && !text.startsWith('--', start) && !standsAt(AFTER_NAME, text, end)) return false;
	const name = text.slice(start, end);
	return isSecretName(name) || (text[start - 1] === '\\' && isSecretName(name.replace(ESCAPE_LETTERS, '')));
}

function isSecretName(name: string): boolean {
	let verdict = verdicts.get(name);
	if (verdict === undefined) {
		verdict = name === 'secret_id' || secretKind(name) !== undefined || placeNamed(name, NO_SETTINGS) !== undefined;
		if (verdicts.size === MOST_NAMES) verdicts.clear();
		verdicts.set(detached(name), verdict);
	}
	return verdict;
}
