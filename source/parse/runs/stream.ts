import {space} from '../../log/codes.ts';
import {type Entry, EntryKind, Level} from '../../log/entry.ts';
import {Clock} from '../../log/envelope/clock.ts';
import {openIndented, openRoutine} from '../../log/envelope/envelope.ts';
import type {Moment} from '../../store/facts/moment.ts';
import {Run} from '../../store/facts/run.ts';
import {LineRole, markOf, roleOf} from '../../store/line-marks.ts';
import {detached, type Node} from '../../store/node.ts';
import type {Store} from '../../store/store.ts';
import {capabilitiesOf} from '../../terraform/capabilities.ts';
import type {DumpLineIds} from '../builds/dump-lines.ts';
import {DumpReader} from '../builds/dumps.ts';
import {Context} from '../context.ts';
import {RunParser} from '../run-parser.ts';
import {sharingOf, type Watcher} from '../sharing.ts';
import {banner, mayOpenRun, preamble} from './banners.ts';
import {opensConsoleRun} from './console-runs.ts';
import {exitIn} from './exit-record.ts';
import {withheldAsWrapped} from './wrapping.ts';

/** A run's first line, and the clock that counts from it. */
type Origin = {at: Moment; clock: Clock};
type Start = Origin & {tool: Run['tool']; version: string};

const longestGap = 3_600_000;
/** What a hard-wrapped log still tells truly, beside its warnings and errors. */
const survivesWrapping = /^(?:CLI (?:command )?args: |backend\/local: starting )/;
const consoleMark = markOf(Level.none, LineRole.console, 0);

function originAt({line, raw, clockAt}: Entry): Origin {
	const clock = new Clock();
	return {at: {line, time: clock.read(raw.codes, clockAt)}, clock};
}

/** Whether what came before a banner is worth a run of its own. Console text there may be the page around a paste. */
function tellsAnything({records, builds, walks, errors, diagnostics, crashes, calls}: Run): boolean {
	const facts = [builds, walks, errors, diagnostics, crashes, calls.requests, calls.rpcs];
	return records > 0 && facts.some(list => list.length > 0);
}

/** The lines of one writer (the whole file, or one Terragrunt unit), split into runs. */
export class Stream {
	readonly dumps: DumpReader;
	readonly #store: Store;
	readonly #unit: string | undefined;
	readonly #abandoned = new Map<Node, Run>();
	/** The runs before the first banner. */
	readonly #unannounced: Run[] = [];
	#parser: RunParser | undefined;
	#clock = new Clock();
	#hasBanner = false;
	/** The time of the latest record, kept only where there is no banner. */
	#latest: number | undefined;
	/** Terragrunt may hide a run's last records, but it stamps every line of text that it relays. */
	#relayedAt = 0;
	/** A banner that the next arguments will show to be a new run's or a child's. */
	#doubtful: Start | undefined;

	constructor(store: Store, ids: DumpLineIds, unit: string | undefined) {
		this.#store = store;
		this.#unit = unit;
		this.dumps = new DumpReader(ids, store.dumpLines);
	}

	/** Returns the line's mark. */
	take(entry: Entry): number {
		if (entry.kind !== EntryKind.record) return this.#takeText(entry);
		const mayBeBoundary = mayOpenRun(entry.bytes.codes, entry.start) || this.#doubtful !== undefined;
		if ((mayBeBoundary && this.#isBoundary(entry)) || (entry.level === Level.info && this.#isExit(entry)))
			return markOf(entry.level, LineRole.record, 0);
		const parser = this.#parser ?? this.#open(originAt(entry));
		if (!this.#hasBanner) this.#timeUnannounced(parser.run, entry);
		if (this.#store.wrappedAt !== undefined) this.#withholdWrapped(parser.run, entry);
		return parser.record(entry);
	}

	/**
	 * Takes the bare TRACE and DEBUG records from `from` on, with their indented lines, for as long as none can end the
	 * run. Returns where the next line starts. The entry must be that of the bare line before.
	 */
	takeRoutine(entry: Entry, from: number, watcher: Watcher | undefined): number {
		const parser = this.#parser;
		const {marks, wrappedAt} = this.#store;
		if (!parser || !this.#hasBanner || this.#doubtful || wrappedAt !== undefined) return from;
		const {codes, length} = entry.bytes;
		let start = from;
		while (start < length) {
			const isIndented = codes[start] === space;
			const end = isIndented ? openIndented(entry, start) : openRoutine(entry, start);
			if (end === -1 || (!isIndented && mayOpenRun(codes, entry.start))) break;
			entry.line++;
			watcher?.openLine(entry, start);
			const mark = isIndented ? parser.text(entry) : parser.record(entry);
			watcher?.close(entry, mark);
			marks.set(entry.line, mark);
			start = roleOf(mark) === LineRole.dump ? this.takeRows(entry, end + 1, mark, watcher) : end + 1;
		}
		return start;
	}

	/** Takes the bare rows that follow a dump's line, which has this mark. Returns where the next line starts. */
	takeRows(entry: Entry, from: number, mark: number, watcher: Watcher | undefined): number {
		const first = entry.line + 1;
		const start = this.dumps.takeKnown(entry, from);
		if (start === from) return from;
		this.#store.marks.fill(first, entry.line, mark);
		watcher?.keepRows(entry.bytes, from, start, entry.line + 1 - first);
		return start;
	}

	/** Gives a run to a file that has none, since every answer is about one. */
	openEmptyRun(line: number): void {
		this.#open({at: {line, time: 0}, clock: new Clock()}).run.hasClock = false;
	}

	flush(isAtEnd: boolean): void {
		if (!this.#parser) return;
		this.#parser.flush(isAtEnd);
		const {end} = this.#parser.run;
		end.time = Math.max(end.time, this.#relayedAt);
	}

	#takeText(entry: Entry): number {
		const open = this.#parser?.run;
		if (!this.#hasBanner && (!open?.records || open.console.success) && opensConsoleRun(entry, open)) {
			this.flush(true);
			this.#open(originAt(entry)).run.hasClock = entry.hasClock;
		}
		const parser = this.#parser;
		if (!parser) return consoleMark;
		if (entry.unit !== undefined && entry.hasClock) this.#relayedAt = this.#timeOf(entry);
		return parser.text(entry);
	}

	#timeOf({raw, clockAt}: Entry): number {
		return this.#clock.read(raw.codes, clockAt);
	}

	/** With no banners to part its runs, only a long gap hints that a log holds several. */
	#timeUnannounced(run: Run, entry: Entry): void {
		if (!entry.hasClock) {
			if (run.records === 0) run.hasClock = false;
			return;
		}
		const time = this.#timeOf(entry);
		const milliseconds = time - (this.#latest ?? time);
		if (milliseconds > longestGap && !isWorkedThrough(run, milliseconds))
			run.gaps.push({line: entry.line, milliseconds});
		this.#latest = time;
		// Console text, or a record that was cut, may have opened the run.
		if (!run.hasClock) run.start.time = run.end.time = time;
		run.hasClock = true;
	}

	/** Any record may have lost its end, and a part of a name or of a request would read as a whole one. */
	#withholdWrapped(run: Run, entry: Entry): void {
		run.wrappedAt = this.#store.wrappedAt;
		if (entry.level >= Level.warn || survivesWrapping.test(entry.content)) return;
		sharingOf(this.#store)?.line(entry, withheldAsWrapped);
		entry.end = entry.start;
	}

	#isExit(entry: Entry): boolean {
		const exit = exitIn(entry);
		if (!exit) return false;
		this.#parser?.endRecord();
		this.#store.exit = exit;
		// Terragrunt's status is that of all its units.
		const last = this.#store.allRuns.at(-1);
		if (last && !this.#store.terragrunt?.isRecognised) last.lifecycle.exit = exit;
		return true;
	}

	/** Returns whether the record belongs to no run that is under way. */
	#isBoundary(entry: Entry): boolean {
		const message = entry.content;
		if (this.#doubtful && message.startsWith('CLI args: ')) {
			if (!message.includes('"internal-plugin"')) this.#begin(this.#doubtful, entry);
			this.#doubtful = undefined;
		}
		const [, name, version] = banner.exec(message) ?? [];
		if (version === undefined)
			return preamble.test(message) || (this.#doubtful !== undefined && message.startsWith('Go runtime version: '));
		const start: Start = {
			tool: name === 'OpenTofu' ? name : 'Terraform',
			version: detached(version),
			...originAt(entry),
		};
		if (this.#parser?.run.records && capabilitiesOf(start).hasChildBanners) this.#doubtful = start;
		else this.#begin(start, entry);
		return true;
	}

	#begin({tool, version, ...origin}: Start, {hasClock}: Entry): void {
		const previous = this.#parser;
		if (previous) {
			previous.endRecord();
			this.flush(true);
			for (const node of previous.openNodes) this.#abandoned.set(node, previous.run);
		}
		if (!this.#hasBanner) this.#dropUntelling();
		this.#hasBanner = true;
		Object.assign(this.#open(origin).run, {tool, version, hasClock});
	}

	#dropUntelling(): void {
		const {allRuns} = this.#store;
		for (const run of this.#unannounced.splice(0)) if (!tellsAnything(run)) allRuns.splice(allRuns.lastIndexOf(run), 1);
	}

	#open({at, clock}: Origin): RunParser {
		const run = new Run(at, this.#unit);
		this.#store.allRuns.push(run);
		if (!this.#hasBanner) this.#unannounced.push(run);
		this.#clock = clock;
		this.#relayedAt = 0;
		this.#parser = new RunParser(new Context(this.#store, run, clock), this.dumps, this.#abandoned);
		return this.#parser;
	}
}

/** Whether the console shows a change that is still going on, and has been for most of a gap between records. */
const isWorkedThrough = ({console}: Run, gap: number) =>
	console.progress.some(({state, elapsedMs = 0}) => state === 'working' && elapsedMs > gap / 2);
