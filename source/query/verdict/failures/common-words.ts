import type {Failure} from './failure.ts';

const idLabel = '(?:request|host|trace|correlation|activity)[ _-]?id|help token';
/** What is new in each answer: a UUID, a long hex number, or whatever is labelled as an id of the request. */
const requestId = new RegExp(
	String.raw`\b[\da-f]{8}-[\da-f-]{27}\b|\b[\da-f]{16,}\b|(?<=\b(?:${idLabel})"? ?[:=] ?"?)[\w+/=-]+`,
	'gi',
);
const numbers = /\d+/g;
/** Whatever else differs between instances, an HTTP status or a program's is the cause. */
const exitStatus = /(?<=exit (?:status|code):? )\d+/g;
const failedStatus = /^[45]\d\d$/;

/** Equal for failures with one cause. Instances of a resource may differ in their keys and in numbers. */
export function causeKeyOf({node, message, detail, place, sign, rpc, block}: Failure): string {
	const whole = `${message}\n${detail}`;
	const words = whole.split(/\s+/).length;
	const text = whole.replace(requestId, '');
	if (!node || node.address.instance === node.address.config) {
		const withoutName = node ? text.replaceAll(node.address.instance, '') : text;
		return [place?.file, place?.line, node ? '' : (block ?? rpc?.resourceType), sign, words, withoutName].join('\n');
	}
	const keys: string[] = node.address.instance.match(/(?<=\[")[^"]+|(?<=\[)\d+(?=\])/g) ?? [];
	const names = keys.filter(key => !/^\d+$/.test(key));
	const withoutKeys = names.reduce(withoutWord, text);
	const isCause = (digits: string) => failedStatus.test(digits) && !keys.includes(digits);
	const general = withoutKeys.replace(numbers, digits => (isCause(digits) ? digits : ''));
	return [node.address.config, sign, words, text.match(exitStatus), general].join('\n');
}

/** A short key, such as "a", is also a part of other words. */
function withoutWord(text: string, word: string): string {
	const isLetter = (at: number) => /[a-z]/i.test(text.charAt(at));
	return text.replaceAll(word, (found, at: number) => (isLetter(at - 1) || isLetter(at + found.length) ? found : ''));
}

/** What all of the texts say. A word in which they differ becomes `…`, so that the result is true of each. */
export function commonWords(texts: readonly string[]): string {
	const [first = '', ...others] = new Set(texts);
	const words = first.split(/(\s+)/);
	for (const other of others) {
		const theirs = other.split(/(\s+)/);
		for (const [index, word] of words.entries()) {
			if (word !== theirs[index] && word.trim()) words[index] = commonEnds(word, theirs[index] ?? '');
		}
	}
	return words.join('');
}

/** Keeps the punctuation around a word that differs. */
function commonEnds(word: string, other: string): string {
	const [, opening = '', closing = ''] = /^([("'[]*).*?([)"'\],.:;]*)$/s.exec(word) ?? [];
	return `${other.startsWith(opening) ? opening : ''}…${other.endsWith(closing) ? closing : ''}`;
}
