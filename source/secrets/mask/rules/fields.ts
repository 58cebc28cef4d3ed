import {
	blockValue,
	heredocValue,
	indentedValue,
	nextLineValue,
	type OpenValue,
	unclosedValue,
} from '../continuations.ts';
import {quoteTracker} from '../escapes.ts';
import {isStandIn, MASK, type Match} from '../span.ts';
import {endsWithSecretLabel, SECRET_VALUE_SETTING, secretKind, spreadOf} from './field-names.ts';
import {AUTHORIZATION_SCHEME, type Field, readValues, type Value} from './field-values.ts';
import {isCollectionAt, placeNamed, readCollection} from './places.ts';
import {standsAt} from './sticky.ts';

/** What parts a name from its value: `=`, `:`, the end of a tag, or a diagnostic's `is`. */
const SEPARATOR = String.raw`["']? {0,80}(?:=(?![>=]) {0,80}|: {0,80})|>| is (?=")| [\w:]{1,40}="[^"<>]{0,200}">`;
/** A long flag is followed by a space, or by the next string of a list. */
const NAME_AND_SEPARATOR = new RegExp(
	String.raw`(?<![\w.-])(?:([\w.-]+)(?![\w.-])(${SEPARATOR})|(--[\w-]+)( |",? ?(?="[^-])))`,
	'g',
);

const LONGEST_NAME_AND_SEPARATOR = 500;

/** Values that give nothing away, and that people debug with. */
const HARMLESS_VALUES = [
	/^[\s,:{}[\]*]*$/,
	/^(?:true|false|none|<?(?:nil|null|unknown)>?|cty\.\w+)[,;)}\]]*$/i,
	/^[<([](?:computed|sensitive|known after apply|redacted|masked|hidden|withheld)[\w ,:-]*[>)\]]/i,
	/^arn:aws[\w-]*:/,
	/^\$\{[^}]*\}$/,
	/^74D93920-ED28-11E/, // How Terraform 0.11 writes a value that is not known yet
];

/** A Signature Version 4 credential goes on with its date, region and service, which explain many a refusal. */
const CREDENTIAL_SCOPE = /(?:\/|%2F)\d{8}(?:\/|%2F)/;

/** Which file the credentials came from is the first thing to check when they are the wrong ones. */
const CREDENTIALS_FILE = /^(?:[~.]{0,2}\/|[A-Z]:\\)[\w./\\ -]*$|^[\w./-]+\.json$/;

/** Vault's `secret_id` is a password, and has this shape; AWS's is a secret's name. */
const UUID = /"?[\da-f]{8}-[\da-f-]{27}/y;
/** A Signature Version 4 header has fields of its own. */
const SIGNED_HEADER = /["[]{0,2}AWS4-/y;

/**
 * Finds the values of fields, headers and elements that are named like secrets or exist to hold them, and those that
 * go on past this line. `settings` say what the line is inside of.
 */
export function* findFields(text: string, settings: ReadonlySet<RegExp>, opened: OpenValue[]): Generator<Match> {
	const closingQuoteAround = quoteTracker(text);
	for (let position = 0; ; ) {
		NAME_AND_SEPARATOR.lastIndex = position;
		const found = NAME_AND_SEPARATOR.exec(text);
		if (!found) return;
		const name = found[1] ?? found[3] ?? '';
		const separator = found[2] ?? found[4] ?? '';
		const nameStart = found.index;
		const valueStart = NAME_AND_SEPARATOR.lastIndex;
		position = valueStart;
		// A string is scanned on its own. Read from here, a value could run past its closing quote and hide the next field.
		const closingQuote = closingQuoteAround(nameStart);
		if (valueStart < closingQuote) {
			position = Math.max(valueStart, closingQuote - LONGEST_NAME_AND_SEPARATOR);
			continue;
		}
		const place = placeNamed(name, settings);
		const kind = place?.kind ?? kindOf(text, name, nameStart, valueStart, settings);
		if (!kind || standsAt(SIGNED_HEADER, text, valueStart)) continue;

		const field: Field = {name, kind, nameStart, separator, valueStart};
		const below = valueBelow(text, field);
		if (below) {
			opened.push(below);
			return;
		}
		const evidenceAt = separator.startsWith('"') ? nameStart + name.length : nameStart;
		const spread = place ? 'ifRandom' : spreadOf(kind);
		const isCollection = place && isCollectionAt(text, field);
		for (const value of isCollection ? readCollection(text, field, opened) : readValues(text, field)) {
			position = value.end;
			const secret = secretPart(text, value, kind);
			const standIn = value.isNumber ? `"${MASK}"` : MASK;
			if (secret) yield {...secret, evidenceAt, kind, standIn, spread: value.isSecret ? 'always' : spread};
			if (value.closer) opened.push(unclosedValue(secret ? undefined : kind, value.closer));
		}
	}
}

function kindOf(text: string, name: string, nameStart: number, valueStart: number, settings: ReadonlySet<RegExp>) {
	if (/^(?:parameter)?value$/i.test(name))
		return settings.has(SECRET_VALUE_SETTING) || endsWithSecretLabel(text.slice(0, nameStart)) ? 'secret' : undefined;
	return name === 'secret_id' && standsAt(UUID, text, valueStart) ? 'password' : secretKind(name);
}

/** The value of a field whose line holds only its name. */
function valueBelow(text: string, {kind, separator, nameStart, valueStart}: Field): OpenValue | undefined {
	if (text.length - valueStart > 40) return undefined;
	const rest = text.slice(valueStart);
	if (rest === '' && separator === '=' && nameStart === 0) return blockValue(kind);
	if (rest === '' && separator.startsWith('":')) return nextLineValue(kind);
	if (/^[|>][+-]?$/.test(rest) && separator.startsWith(':') && nameStart === 0) return indentedValue(kind);
	const marker = /^<<-?(\w+)$/.exec(rest)?.[1];
	return marker === undefined ? undefined : heredocValue(kind, marker);
}

function secretPart(text: string, {start, end}: Value, kind: string): {start: number; end: number} | undefined {
	let value = text.slice(start, end);
	if (kind === 'authorization header') {
		start += AUTHORIZATION_SCHEME.exec(value)?.[0].length ?? 0;
	} else if (kind === 'credential') {
		if (CREDENTIALS_FILE.test(value)) return undefined;
		const scope = value.search(CREDENTIAL_SCOPE);
		if (scope !== -1) end = start + scope;
	}
	value = text.slice(start, end);
	return isStandIn(value) || HARMLESS_VALUES.some(pattern => pattern.test(value)) ? undefined : {start, end};
}
