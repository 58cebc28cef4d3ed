import {keyBody, type OpenValue} from '../continuations.ts';
import {MASK, type Match} from '../span.ts';

const KIND = 'private key';

/** The BEGIN line, plain or form-encoded, and as much of the key as shares its line. */
const KEY_START = /(-----BEGIN[ +%0-9A-Z]{1,30}PRIVATE(?:[ +]|%20)KEY(?: BLOCK)?----- *)([A-Za-z0-9+/=%\\ ]*)/g;

export function* findPrivateKeys(text: string, opened: OpenValue[]): Generator<Match> {
	if (!text.includes('-----BEGIN')) return;
	for (const {1: heading = '', 2: rest = '', index} of text.matchAll(KEY_START)) {
		const start = index + heading.length;
		const body = rest.trimEnd();
		// Error messages name the BEGIN line too, and go on in words.
		const hasBody = /[A-Za-z0-9+/]{16}/.test(body);
		if (hasBody)
			yield {start, end: start + body.length, evidenceAt: index, kind: KIND, standIn: MASK, spread: 'ifRandom'};
		if (start + body.length === text.length) opened.push(keyBody(hasBody ? undefined : KIND));
	}
}
