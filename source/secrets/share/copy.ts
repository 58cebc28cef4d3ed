import {Bytes} from '../../log/bytes.ts';
import {type Entry, EntryKind, Level, levelNames} from '../../log/entry.ts';
import {type CoreWatcher, type Watcher, withheld} from '../../parse/sharing.ts';
import {LineRole, roleOf, sourceOf} from '../../store/line-marks.ts';
import type {Store} from '../../store/store.ts';
import {type CoreMessage, CoreMessages, isPlainField} from './core-message.ts';
import {Draft, type Field, JsonDraft} from './draft.ts';
import {HeldLines} from './held-lines.ts';
import {MessageFilter} from './message.ts';
import {StandIns} from './stand-ins.ts';

/** A record that go-plugin split is declared some records after its first. */
const fewestLinesHeld = 200;
/** A Terragrunt unit that has ended never brings the record that would settle its last. */
const mostLinesHeld = 100_000;
/** The one value that can be part of a node's name, and so stand in dumps, visits and errors. */
const importId = /(\(import id(?: (\\*)"|: ))(?:(?<=")(.*?)(?=\2"\)|$)|(?<= )([^)"\n]*))/gm;
const withheldBytes = Bytes.of(withheld);
const nothing = Bytes.of('');

/** Whole lines of the copy. */
export type Piece = {bytes: Buffer; firstLine: number};

/**
 * Makes the copy of a log for other people, line for line, from the parser's own reading of it. Core's wording and
 * its dumps are kept, and so is what a rule declares. Everything else is withheld. The result is not yet masked.
 */
export class Copy implements Watcher {
	readonly #store: Store;
	readonly #standIns = new StandIns();
	readonly #core: CoreMessages;
	/** The lines that may still be declared. Most never have a draft. */
	readonly #lines = new HeldLines<Draft | JsonDraft>();
	/** The line of each Terragrunt unit's latest record, and of the latest outside them. */
	readonly #unitRecords = new Map<string, number>();
	#plainRecord = 0;
	/** Where the line in hand starts, and where its content, or a JSON message's part, stands in the entry's bytes. */
	#lineStart = 0;
	#start = 0;
	#end = 0;
	#json: JsonDraft | undefined;
	#part: Draft | undefined;
	/** Set once a rule has read the record in hand as core's. */
	#message: CoreMessage | undefined;

	constructor(store: Store) {
		this.#store = store;
		this.#core = new CoreMessages(this.#standIns, store.nodes);
	}

	/** Gives up the lines that no rule can declare any more, or all of them. The bytes are good until the next call. */
	take(isAtEnd: boolean): Piece {
		const {first, count} = this.#lines;
		const oldestHeld = first + count - mostLinesHeld;
		let oldestOpen = this.#plainRecord >= Math.max(1, oldestHeld) ? this.#plainRecord : first + count;
		for (const [unit, line] of this.#unitRecords) {
			if (line < oldestHeld) this.#unitRecords.delete(unit);
			else oldestOpen = Math.min(oldestOpen, line);
		}
		const bytes = this.#lines.take(isAtEnd ? count : Math.max(0, oldestOpen - fewestLinesHeld - first));
		const hasImport = bytes.includes('(import id');
		return {bytes: hasImport ? Buffer.from(this.#withoutImportIds(bytes.toString())) : bytes, firstLine: first};
	}

	#withoutImportIds(text: string): string {
		return text.replace(importId, (_, opening: string, _escapes, quoted?: string, bare?: string) => {
			// However often the name was quoted, it has to stay one name.
			return opening + this.standIn((quoted ?? bare ?? '').replaceAll('\\', ''));
		});
	}

	line({line}: {line: number}, text: string): void {
		this.#draftOf(line).declareLine(text);
	}

	record(line: number, message: string, fields: Iterable<Field>): void {
		this.#draftOf(line).declareRecord(message, fields);
	}

	event(line: number, message: string, members: Record<string, unknown>): void {
		const draft = this.#lines.draftOf(line);
		if (draft instanceof JsonDraft) draft.declareEvent(message, members);
	}

	#draftOf(line: number): Draft | JsonDraft {
		return this.#lines.draftOf(line) ?? this.#lines.setDraft(line, new Draft(''));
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
		if (entry.kind === EntryKind.record) {
			if (entry.unit === undefined) this.#plainRecord = entry.line;
			else this.#unitRecords.set(entry.unit, entry.line);
		}
		this.#lineStart = start;
		this.#json = entry.isJson ? this.#openJson(entry, start) : undefined;
		this.#hold(entry, undefined);
	}

	#openJson(entry: Entry, start: number): JsonDraft {
		const {raw} = entry;
		const level = levelNames[entry.level]?.toLowerCase() ?? '';
		const timestamp = raw.text(entry.clockAt, raw.indexOf('"', entry.clockAt));
		this.#lines.add(nothing, 0, 0, 0);
		return this.#lines.setDraft(
			entry.line,
			new JsonDraft(raw.text(start, entry.jsonStart), level, entry.module, timestamp),
		);
	}

	openPart(entry: Entry): void {
		const parts = this.#json?.parts ?? [];
		const part = new Draft(parts.length === 0 ? '' : ' '.repeat(entry.indent));
		parts.push(part);
		this.#hold(entry, part);
	}

	#hold(entry: Entry, part: Draft | undefined): void {
		this.#start = entry.start;
		this.#end = entry.end;
		this.#part = part;
		this.#message = undefined;
	}

	relay(entry: Entry): void {
		if (this.#part) this.#part.head += entry.bytes.text(this.#start, entry.start);
		this.#start = entry.start;
	}

	close(entry: Entry, mark: number): void {
		const role = roleOf(mark);
		const isCore = sourceOf(mark) === 0;
		// Without a level, a line that starts with a time may be any program's output.
		const isCoreRecord = isCore && role === LineRole.record && entry.level !== Level.none;
		const message = this.#message ?? (isCoreRecord ? this.#readCore(entry) : undefined);
		const isWhole = this.#start >= this.#end || (isCore && role === LineRole.dump) || message?.isWhole === true;
		if (this.#json) {
			if (this.#part) this.#part.usual = isWhole ? this.#content(entry) : (message?.kept ?? withheld);
			if (role === LineRole.record && entry.module !== undefined && message?.kept !== withheld)
				this.#keepWriter(entry, sourceOf(mark));
		} else if (isWhole) {
			this.#lines.add(entry.raw, this.#lineStart, this.#start, Math.max(this.#start, this.#end));
		} else {
			const content = message ? Bytes.of(message.kept) : withheldBytes;
			this.#lines.add(entry.raw, this.#lineStart, this.#start, this.#start, content);
		}
	}

	keepRows(bytes: Bytes, start: number, end: number, count: number): void {
		this.#lines.addSettled(bytes, start, end, count);
	}

	#content(entry: Entry): string {
		return entry.bytes.text(this.#start, this.#end);
	}

	#readCore({bytes}: Entry): CoreMessage {
		return this.#core.read(bytes, this.#start, Math.max(this.#start, this.#end));
	}

	/** In a JSON log, members say which plugin a record is by or about. */
	#keepWriter(entry: Entry, source: number): void {
		if (source === 0) this.#json?.add(plainMembers(entry.json ?? ''));
		else if (!entry.module?.startsWith('provider.')) {
			this.#json?.add({tf_provider_addr: this.#store.marks.sources[source]});
		}
	}

	followCore(): CoreWatcher {
		const lines: {line: number; part: Draft | undefined; text: string}[] = [];
		return {
			record: entry => {
				this.#message = this.#readCore(entry);
				lines.push({line: entry.line, part: this.#part, text: this.#message.text});
			},
			continuation: entry => {
				if (lines.length > 0) lines.push({line: entry.line, part: this.#part, text: this.#content(entry)});
			},
			end: isError => {
				if (isError || lines.length > 1) {
					const next = this.messageLines();
					for (const {line, part, text} of lines) {
						// Below a warning, core lists what a provider got wrong.
						const draft = isError || text.startsWith('- ') ? (part ?? this.#draftOf(line)) : undefined;
						if (draft instanceof Draft) draft.usual = next(text);
					}
				}
				while (lines.pop());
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
