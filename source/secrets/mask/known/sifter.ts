import type {LogText} from '../../../log/log-text.ts';
import {detached} from '../../../store/node.ts';
import {abridged} from '../crowded.ts';
import {nextValueCue} from '../cues.ts';
import {LineCursor} from '../line-cursor.ts';
import {type Learner, Scanner} from '../scanner.ts';

const NAME_END = String.raw`[\w.-]{0,200}\\*"?(?:=|: ?|>)`;
const PLAIN_VALUE = String.raw`\\*"?(?:[A-Z][\w-]{2,20} )?[^\s"<[{(|][^"<\n]{0,4000}?(?:["<\n]|(?= [\w.@]+=))`;
/** An empty object, a null, or a Go pointer to anything but a string. */
const NO_VALUE = String.raw`\{\}|<n[ui]ll?>|\(\*(?!string)`;
/** From a cue to the end of the value that it announces. Where that is not near, as after a label, it fails. */
const CUED_VALUE = new RegExp(`${NAME_END}(?:${NO_VALUE}|${PLAIN_VALUE})`, 'y');
const MOST_CUES = 100_000;

/** Learns a log's secret values. It runs the rules only on lines with a cue and a value not met before. */
export class Sifter {
	readonly #log: LogText;
	readonly #learn: Learner;
	readonly #cues = new Set<string>();
	#scanner: Scanner;
	#nextLine = 1;

	constructor(log: LogText, learn: Learner) {
		this.#log = log;
		this.#learn = learn;
		this.#scanner = new Scanner(learn);
	}

	/** `text` is the log from `firstLine` up to `nextLine`. */
	lines(text: string, firstLine: number, nextLine: number): void {
		if (firstLine !== this.#nextLine) this.#scanner = new Scanner(this.#learn);
		this.#nextLine = nextLine;
		const scanner = this.#scanner;
		const isNew = (at: number) => this.#isNew(text, at);
		const cursor = new LineCursor(text, firstLine);
		while (cursor.moveTo(scanner.isInValue ? cursor.nextStart : nextValueCue(text, cursor.nextStart, isNew))) {
			const {line, entry} = cursor.read(this.#log, abridged);
			scanner.next(line, entry);
		}
	}

	#isNew(text: string, at: number): boolean {
		CUED_VALUE.lastIndex = at;
		const cued = CUED_VALUE.exec(text)?.[0];
		if (cued === undefined) return true;
		if (this.#cues.has(cued)) return false;
		if (this.#cues.size === MOST_CUES) this.#cues.clear();
		this.#cues.add(detached(cued));
		return true;
	}
}
