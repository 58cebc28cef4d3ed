import {type Entry, EntryKind, Level, levelNames} from '../../log/entry.ts';
import type {CoreWatcher, Watcher} from '../../parse/sharing.ts';
import {LineRole, roleOf, sourceOf} from '../../store/line-marks.ts';
import type {Store} from '../../store/store.ts';
import {CoreMessages, isPlainField} from './core-message.ts';
import {Draft, type Field, JsonDraft} from './draft.ts';
import {MessageFilter} from './message.ts';
import {StandIns} from './stand-ins.ts';

/** A record that go-plugin split is declared some records after its first. */
const fewestLinesHeld = 200;
/** A Terragrunt unit that has ended never brings the record that would settle its last. */
const mostLinesHeld = 100_000;
/** The one value that can be part of a node's name, and so stand in dumps, visits and errors. */
const importId = /(\(import id(?: (\\*)"|: ))(?:(?<=")(.*?)(?=\2"\)|$)|(?<= )([^)"\n]*))/gm;

/**
 * Makes the copy of a log for other people, line for line, from the parser's own reading of it. Core's wording and
 * its dumps are kept, and so is what a rule declares. Everything else is withheld. The result is not yet masked.
 */
export class Copy implements Watcher {
	readonly #store: Store;
	readonly #standIns = new StandIns();
	readonly #core: CoreMessages;
	/** The lines that may still be declared, from `#firstLine` on. */
	#drafts: (Draft | JsonDraft)[] = [];
	#firstLine = 1;
	/** The line of each writer's latest record. */
	readonly #openRecords = new Map<string | undefined, number>();
	/** The line in hand, or the part of a JSON message, and where its content stands in the entry's bytes. */
	#inHand = new Draft('');
	#json: JsonDraft | undefined;
	#start = 0;
	#end = 0;

	constructor(store: Store) {
		this.#store = store;
		this.#core = new CoreMessages(this.#standIns, store.nodes);
	}

	/** Gives up the lines that no rule can declare any more, or all of them, each with its newline. */
	take(isAtEnd: boolean): string {
		const next = this.#firstLine + this.#drafts.length;
		let oldestOpen = next;
		for (const [writer, line] of this.#openRecords) {
			if (line < next - mostLinesHeld) this.#openRecords.delete(writer);
			else oldestOpen = Math.min(oldestOpen, line);
		}
		const count = isAtEnd ? this.#drafts.length : oldestOpen - fewestLinesHeld - this.#firstLine;
		if (count <= 0) return '';
		let text = '';
		for (const draft of this.#drafts.splice(0, count)) text += `${draft.toString()}\n`;
		this.#firstLine += count;
		return text.includes('(import id') ? this.#withoutImportIds(text) : text;
	}

	#withoutImportIds(text: string): string {
		return text.replace(importId, (_, opening: string, _escapes, quoted?: string, bare?: string) => {
			// However often the name was quoted, it has to stay one name.
			return opening + this.standIn((quoted ?? bare ?? '').replaceAll('\\', ''));
		});
	}

	line({line}: {line: number}, text: string): void {
		this.#drafts[line - this.#firstLine]?.declareLine(text);
	}

	record(line: number, message: string, fields: Iterable<Field>): void {
		this.#drafts[line - this.#firstLine]?.declareRecord(message, fields);
	}

	event(line: number, message: string, members: Record<string, unknown>): void {
		const draft = this.#drafts[line - this.#firstLine];
		if (draft instanceof JsonDraft) draft.declareEvent(message, members);
	}

	message(text: string): string {
		return text.split('\n').map(this.messageLines()).join('\n');
	}

	messageLines(): (line: string) => string {
		const filter = new MessageFilter(this.#standIns);
		return line => filter.line(line);
	}

	standIn(value: string): string {
		return this.#standIns.of(value);
	}

	url(url: string): string {
		return this.#standIns.url(url);
	}

	openLine(entry: Entry, start: number): void {
		const {raw} = entry;
		if (entry.kind === EntryKind.record) this.#openRecords.set(entry.unit, entry.line);
		if (entry.isJson) {
			const level = levelNames[entry.level]?.toLowerCase() ?? '';
			const timestamp = raw.text(entry.clockAt, raw.indexOf('"', entry.clockAt));
			this.#json = new JsonDraft(raw.text(start, entry.jsonStart), level, entry.module, timestamp);
			this.#drafts.push(this.#json);
			return;
		}
		this.#json = undefined;
		this.#drafts.push(this.#hold(entry, raw.text(start, entry.start)));
	}

	openPart(entry: Entry): void {
		const parts = this.#json?.parts;
		parts?.push(this.#hold(entry, parts.length === 0 ? '' : ' '.repeat(entry.indent)));
	}

	#hold(entry: Entry, head: string): Draft {
		this.#start = entry.start;
		this.#end = entry.end;
		this.#inHand = new Draft(head);
		return this.#inHand;
	}

	relay(entry: Entry): void {
		this.#inHand.head += entry.bytes.text(this.#start, entry.start);
		this.#start = entry.start;
	}

	close(entry: Entry, mark: number): void {
		const role = roleOf(mark);
		const isCore = sourceOf(mark) === 0;
		if (this.#start >= this.#end) this.#inHand.usual = '';
		else if (role === LineRole.dump && isCore) this.#inHand.usual = this.#content(entry);
		// Without a level, a line that starts with a time may be any program's output.
		else if (role === LineRole.record && isCore && entry.level !== Level.none) this.#keepCore(entry);
		if (role === LineRole.record && entry.module !== undefined) this.#keepWriter(entry, sourceOf(mark));
	}

	#content(entry: Entry): string {
		return entry.bytes.text(this.#start, this.#end);
	}

	#keepCore(entry: Entry): void {
		this.#inHand.usual = this.#core.withoutValues(this.#content(entry));
	}

	/** In a JSON log, members say which plugin a record is by or about. */
	#keepWriter(entry: Entry, source: number): void {
		if (source === 0) this.#json?.add(plainMembers(entry.json ?? ''));
		else if (!entry.module?.startsWith('provider.')) {
			this.#json?.add({tf_provider_addr: this.#store.marks.sources[source]});
		}
	}

	followCore(): CoreWatcher {
		let lines: {draft: Draft; text: string}[] = [];
		const add = (entry: Entry) => lines.push({draft: this.#inHand, text: this.#content(entry)});
		return {
			record: entry => {
				if (entry.level === Level.none) this.#keepCore(entry);
				add(entry);
			},
			continuation: entry => {
				if (lines.length > 0) add(entry);
			},
			end: isError => {
				if (lines.length === 0) return;
				if (isError || lines.length > 1) {
					const next = this.messageLines();
					// Below a warning, core lists what a provider got wrong.
					for (const {draft, text} of lines) if (isError || text.startsWith('- ')) draft.usual = next(text);
				}
				lines = [];
			},
		};
	}
}

function plainMembers(json: string): Record<string, unknown> {
	try {
		return Object.fromEntries(Object.entries(JSON.parse(json)).filter(([key, value]) => isPlainField(key, value)));
	} catch {
		return {};
	}
}
