import {closingQuote} from '../../log/quotes.ts';
import {withheld} from '../../parse/sharing.ts';
import {looksRandom} from '../mask/randomness.ts';
import type {StandIns} from './stand-ins.ts';

export const anyUrl = String.raw`\b[a-z][a-z\d+]{1,20}:\/\/[^\s"'<>]*[^\s"'<>.,:;)]`;
/** Where Go starts to print a value: `cty.StringVal(`, `map[`, `&pkg.Type{`, or a bare brace, which may be JSON's. */
const valueOpening = [
	String.raw`\bcty\.(?!NullVal|UnknownVal)\w+(?:Val|Empty)\(`,
	String.raw`\bmap\[\w+\][\w.*[\]]{1,100}(?: \{\})?\{`,
	String.raw`\bmap\[`,
	String.raw`(?<![\w.&*\]])[\w.&*[\]]{0,100}\{`,
].join('|');

const commandOpening = "Error running command '";
const commandEnding = /': (exit status \d+|signal: [\w ]{1,40})\. Output:/;
const longestEnding = 80;
const notable = new RegExp(
	String.raw`(?<url>${anyUrl})|(?<value>${valueOpening}|\[id=|\((?:id|ID): )|${commandOpening}|\bcty\.(?:True|False)\b`,
	'g',
);
/** What an API's error body says of the failure. */
const errorMember = /"(?:code|message|error|error_description|reason|title)": ?"(?:[^"\\]|\\.){1,2000}"/gi;

const keyOrLongWord = /(?<=[\w-])\[\\*"[^"]{0,300}"\]|[^\s"'`()[\]<>,;:=\\/.]{10,}/g;

/** Not an instance key, nor a name such as `InvalidS3BucketName`, which is mostly words. */
function isRandomWord(word: string): boolean {
	return !word.startsWith('[') && looksRandom(word) && word.replace(/[A-Z]?[a-z]{3,}/g, '').length > word.length / 2;
}

/** Drops the values that one diagnostic or panic quotes, and keeps its words. It takes a line at a time. */
export class MessageFilter {
	readonly #standIns: StandIns;
	/** How many brackets of a value are open. */
	#depth = 0;
	#isInString = false;
	/** Set from a provisioner's command on, to the last few words: wrapping may split the command's ending. */
	#commandTail: string | undefined;

	constructor(standIns: StandIns) {
		this.#standIns = standIns;
	}

	line(text: string): string {
		if (text.trim() === '') return text;
		if (this.#commandTail !== undefined) return this.#command(text);
		let kept = '';
		let at = 0;
		if (this.#depth > 0) {
			at = this.#valueEnd(text, 0);
			kept = this.#value(text.slice(0, at));
		}
		for (;;) {
			notable.lastIndex = at;
			const match = notable.exec(text);
			if (!match) return kept + this.#words(text.slice(at));
			kept += this.#words(text.slice(at, match.index));
			at = match.index + match[0].length;
			if (match[0] === commandOpening) return kept + commandOpening + this.#command(text.slice(at));
			if (match.groups?.url) kept += this.#standIns.url(match[0]);
			else if (match.groups?.value) {
				this.#depth = 1;
				at = this.#valueEnd(text, at);
				kept += this.#value(text.slice(match.index, at), match[0]);
			} else kept += withheld;
		}
	}

	/** An API may quote the very password that it refuses. */
	#words(text: string): string {
		return text.replace(keyOrLongWord, word => (isRandomWord(word) ? this.#standIns.of(word) : word));
	}

	/** Nothing marks where a command's output ends, so only its exit status is kept from here on. */
	#command(text: string): string {
		const recent = `${this.#commandTail ?? ''} ${text.trim()}`;
		const ending = commandEnding.exec(recent);
		this.#commandTail = ending ? '' : recent.slice(-longestEnding);
		return ending ? `${withheld}': ${ending[1]}. Output: ${withheld}` : withheld;
	}

	#value(text: string, opening = ''): string {
		const members = /map\[|cty\./.test(opening) ? null : text.match(errorMember);
		if (!members) return withheld;
		const urls = new RegExp(anyUrl, 'g');
		return `${withheld} ${this.#words(members.join(', ').replace(urls, url => this.#standIns.url(url)))}`;
	}

	/** Where the value's last bracket closes, or the end of the line. */
	#valueEnd(text: string, from: number): number {
		for (let at = from; at < text.length; at++) {
			const character = text.charAt(at);
			if (this.#isInString || character === '"') {
				at = closingQuote(text, this.#isInString ? at - 1 : at, text.length);
				this.#isInString = at === -1;
				if (at === -1) break;
			} else if ('([{'.includes(character)) this.#depth++;
			else if (')]}'.includes(character) && --this.#depth === 0) return at + 1;
		}
		return text.length;
	}
}
