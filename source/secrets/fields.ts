import {
	blockValue,
	heredocValue,
	indentedValue,
	nextLineValue,
	type OpenValue,
	secretValueBelow,
	unclosedValue,
} from './continuations.ts';
import {endsWithSecretLabel, SECRET_VALUE_CUE, secretKind} from './field-names.ts';
import {AUTHORIZATION_SCHEME, type Field, readValues, type Value} from './field-values.ts';
import {quoteTracker} from './quoting.ts';
import {isStandIn, MASK, type Match} from './span.ts';

/** A name and what parts it from a value: `=`, `:`, the end of a tag, a diagnostic's `is`, or the space after a long flag. */
const NAME_AND_SEPARATOR =
	/(?<![\w.-])(?:([\w.-]+)(["']? {0,80}(?:=(?![>=]) {0,80}|: {0,80})|>| is (?=")| [\w:]{1,40}="[^"<>]{0,200}">)|(--[\w-]+)( ))/g;

/** Values that give nothing away, and that people debug with. */
const HARMLESS_VALUES = [
	/^[\s,:{}[\]*]*$/,
	/^(?:true|false|null|none|<?nil>?|cty\.\w+)[,;)}\]]*$/i,
	/^[<([](?:computed|sensitive|known after apply|redacted|masked|hidden)[\w ,-]*[>)\]]/i,
	/^arn:aws[\w-]*:/,
	/^\$\{[^}]*\}$/,
	/^74D93920-ED28-11E/, // How Terraform 0.11 writes a value that is not known yet
];

/** A Signature Version 4 credential goes on with its date, region and service, which explain many a refused request. */
const CREDENTIAL_SCOPE = /(?:\/|%2F)\d{8}(?:\/|%2F)/;

/** Which file the credentials came from is the first thing to check when they are the wrong ones. */
const CREDENTIALS_FILE = /^(?:[~.]{0,2}\/|[A-Z]:\\)[\w./\\ -]*$|^[\w./-]+\.json$/;

/**
 * Finds the values of fields, headers and elements that are named like secrets, and those that go on past this line.
 * `valueIsSecret` says that an earlier line marked a field called `value` as a secret.
 */
export function findFields(text: string, valueIsSecret: boolean, matches: Match[], opened: OpenValue[]): void {
	const hasCue = SECRET_VALUE_CUE.test(text);
	const closingQuoteAround = quoteTracker(text);
	let sawValue = false;
	NAME_AND_SEPARATOR.lastIndex = 0;
	for (let found = NAME_AND_SEPARATOR.exec(text); found; found = NAME_AND_SEPARATOR.exec(text)) {
		const name = found[1] ?? found[3]!;
		const separator = found[2] ?? found[4]!;
		const nameStart = found.index;
		const valueStart = NAME_AND_SEPARATOR.lastIndex;
		let kind = secretKind(name);
		if (/^(?:parameter)?value$/i.test(name)) {
			sawValue = true;
			if (hasCue || valueIsSecret || endsWithSecretLabel(text.slice(0, nameStart))) kind = 'secret';
		}
		// Vault's is a password; AWS's is a secret's name.
		if (name === 'secret_id' && /^"?[\da-f]{8}-[\da-f-]{27}/.test(text.slice(valueStart, valueStart + 37)))
			kind = 'secret';
		// A Signature Version 4 header has fields of its own, found next.
		if (!kind || /^["[]{0,2}AWS4-/.test(text.slice(valueStart, valueStart + 7))) continue;
		// A string is scanned on its own. Read from here, a value could run past its closing quote and hide the next field.
		if (valueStart < closingQuoteAround(nameStart)) continue;

		const field: Field = {name, kind, nameStart, separator, valueStart};
		const below = valueBelow(text, field);
		if (below) {
			opened.push(below);
			break;
		}
		const evidenceAt = separator.startsWith('"') ? nameStart + name.length : nameStart;
		for (const value of readValues(text, field)) {
			NAME_AND_SEPARATOR.lastIndex = value.end;
			const secret = secretPart(text, value, kind);
			if (secret) matches.push({...secret, evidenceAt, kind, standIn: value.isNumber ? `"${MASK}"` : MASK});
			if (value.closer) opened.push(unclosedValue(secret ? undefined : kind, value.closer));
		}
	}
	if ((hasCue && !sawValue) || endsWithSecretLabel(text)) opened.push(secretValueBelow(hasCue));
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

/** Finds a bearer token wherever it is quoted, whatever its header was called. */
export function findBearerTokens(text: string, matches: Match[]): void {
	if (!text.includes('Bearer ')) return;
	for (const {0: token, index} of text.matchAll(/(?<=\bBearer )(?=[\w.~+/-]{0,40}\d)[\w.~+/-]{12}[\w.~+/-]*=*/g)) {
		matches.push({
			start: index,
			end: index + token.length,
			evidenceAt: index,
			kind: 'authorization header',
			standIn: MASK,
		});
	}
}
