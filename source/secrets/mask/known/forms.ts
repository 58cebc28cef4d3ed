import {decodeEscapes} from '../escapes.ts';
import {looksRandom} from '../randomness.ts';
import type {Spread} from '../span.ts';

/** A shorter value would turn up by chance. */
export const SHORTEST_VALUE = 12;

/** A longer token is looked for in pieces, which also finds it where it is cut short. */
const PIECE_LENGTH = 64;
const LONGEST_VALUE = 8192;

const TOKEN = /^[\w+/=.~%-]+$/;
const WORD = /[A-Za-z\d+/_-]{12,}={0,2}/g;
const BASE64 = /^[A-Za-z\d+/]{16,}={0,2}$/;
const XML_ENTITIES: Record<string, string> = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;'};

/** The secrets that a masked value stands for: itself, what it decodes to, and the random words inside a document. */
export function secretsIn(value: string, spread: Spread, layers = 2): string[] {
	if (value.length < SHORTEST_VALUE || value.length > LONGEST_VALUE) return [];
	const isDocument = /^[[{<]/.test(value) || (value.length > PIECE_LENGTH && !TOKEN.test(value));
	const isWhole = !isDocument && (spread === 'always' || (!/[\s"]/.test(value) && looksRandom(value)));
	// Account numbers and timestamps are all digits too.
	const secrets = isWhole && /\D/.test(value) ? [value] : [];
	if (!TOKEN.test(value) || /=[^=]/.test(value)) secrets.push(...(value.match(WORD) ?? []).filter(looksRandom));
	if (layers === 0) return secrets;
	for (const plain of new Set([decodeEscapes(value), percentDecoded(value)]))
		if (plain !== value) secrets.push(...secretsIn(plain, spread, layers - 1));
	const decoded = BASE64.test(value) ? Buffer.from(value, 'base64').toString('latin1') : '';
	// Basic authentication is `user:password`.
	const password = decoded.replace(/^[\w.@-]*:(?!\/)/, '');
	if (/^[\t\n\r -~]+$/.test(decoded)) secrets.push(...secretsIn(password, spread, layers - 1));
	return secrets;
}

function percentDecoded(value: string): string {
	try {
		return decodeURIComponent(value);
	} catch {
		return value;
	}
}

const jsonEscaped = (text: string) => JSON.stringify(text).slice(1, -1);
const goEscaped = (text: string) =>
	jsonEscaped(text).replace(/[<>&]/g, mark => `\\u00${mark.charCodeAt(0).toString(16)}`);
const percentEncoded = (text: string) => new URLSearchParams({_: text}).toString().slice('_='.length);

/** A secret as it is, escaped up to three times, and encoded for a URL or for XML. */
export function textForms(secret: string): string[] {
	const forms = new Set([secret]);
	if (/[^\w.-]/.test(secret)) {
		for (let layer = 0; layer < 3; layer++)
			for (const form of [...forms]) forms.add(jsonEscaped(form)).add(goEscaped(form));
		const query = percentEncoded(secret);
		forms.add(query).add(query.replaceAll('*', '%2A').replaceAll('%7E', '~')).add(query.replaceAll('+', '%20'));
		forms.add(encodeURIComponent(Buffer.from(secret).toString())).add(secret.replaceAll('/', '\\/'));
		forms.add(secret.replace(/[&<>"']/g, mark => XML_ENTITIES[mark] ?? mark));
	}
	// A quote or a backslash at either end could be the text's own.
	return [...forms].flatMap(form => piecesOf(form.replace(/^["\\]+|["\\]+$/g, '')));
}

/** The characters that a secret gives in base64 wherever it starts in a group of three bytes, whatever surrounds it. */
export function base64Forms(secret: string): string[] {
	const bytes = Buffer.from(secret);
	const forms = [0, 1, 2].flatMap(skipped => {
		const groups = bytes.subarray(skipped, bytes.length - ((bytes.length - skipped) % 3));
		const standard = groups.toString('base64');
		return [standard, groups.toString('base64url'), percentEncoded(standard)];
	});
	return [...new Set(forms)].flatMap(piecesOf);
}

/** Pieces overlap, so that their spans merge. */
function piecesOf(form: string): string[] {
	if (form.length < SHORTEST_VALUE) return [];
	if (form.length <= PIECE_LENGTH || !TOKEN.test(form)) return [form];
	const pieces = [form.slice(-PIECE_LENGTH)];
	for (let start = 0; start + PIECE_LENGTH < form.length; start += PIECE_LENGTH - 1)
		pieces.push(form.slice(start, start + PIECE_LENGTH));
	return pieces;
}
