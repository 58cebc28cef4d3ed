import {looksRandom} from '../randomness.ts';
import {MASK, type Match} from '../span.ts';
import {matchesOf} from './sticky.ts';

const NOUN = '(?:pass(?:word|phrase)|token|secret|credentials?|key)';
const QUOTE = String.raw`\\*["'\x60]?`;
const LONG_WORD = String.raw`[\w+/!@#$%^&*.~-]{12}`;
const NO_FIELD = String.raw`(?!tf_|[\w.-]{1,80}=\w)`;
const WORD = String.raw`[^\s"'\x60\\]`;

const VERB = `(?: is| was| ${QUOTE}${WORD}{1,200}${QUOTE} to)?`;

/** "password X is too common", "the token is 'X'", "setting key 'a/b' to 'X'". The noun's hint is a field name's. */
export const SENTENCE_CUE = `${NOUN}${VERB} ${QUOTE}${NO_FIELD}(?=${LONG_WORD})`;

const SENTENCE = new RegExp(`${SENTENCE_CUE}(${WORD}*[\\w=])`, 'gi');

/** Finds a random word that a sentence calls a secret, as an API's refusal often does. */
export function* findInSentences(text: string): Generator<Match> {
	for (const {0: sentence, 1: word = '', index} of matchesOf(SENTENCE, text)) {
		// A field that follows is read by its own name.
		if (/=[^=]/.test(word) || !looksRandom(word)) continue;
		const end = index + sentence.length;
		yield {start: end - word.length, end, evidenceAt: index, kind: 'secret', standIn: MASK, spread: 'ifRandom'};
	}
}
