import {Clock} from '../../log/clock.ts';
import {type Entry, EntryKind, Level} from '../../log/entry.ts';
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
import {banner, mayOpenRun, preamble} from './banners.ts';

/** A run's first record, and the clock that counts from it. */
type Origin = {at: Moment; clock: Clock};
type Start = Origin & {tool: Run['tool']; version: string};

function originAt({line, raw, clockAt}: Entry): Origin {
	const clock = new Clock();
	return {at: {line, time: clock.read(raw.codes, clockAt)}, clock};
}

/** The lines of one writer (the whole file, or one Terragrunt unit), split into runs. */
export class Stream {
	readonly dumps: DumpReader;
	readonly #store: Store;
	readonly #unit: string | undefined;
	readonly #abandoned = new Map<Node, Run>();
	#parser: RunParser | undefined;
	/** A banner that the next arguments will show to be a new run's or a child's. */
	#doubtful: Start | undefined;

	constructor(store: Store, ids: DumpLineIds, unit: string | undefined) {
		this.#store = store;
		this.#unit = unit;
		this.dumps = new DumpReader(ids, store.dumpLines);
	}

	/** Returns the line's mark. */
	take(entry: Entry): number {
		if (entry.kind !== EntryKind.record) return this.#parser?.text(entry) ?? markOf(Level.none, LineRole.console, 0);
		if ((mayOpenRun(entry.bytes, entry.start) || this.#doubtful) && this.#isBoundary(entry)) {
			return markOf(entry.level, LineRole.record, 0);
		}
		if (!this.#parser) this.#open(originAt(entry));
		return this.#parser!.record(entry);
	}

	/**
	 * Given the mark of a bare line, takes the lines from `start` on that carry on from it, by a shorter way than `take`.
	 * Returns where the next line starts.
	 */
	takeAlike(entry: Entry, mark: number, start: number): number {
		if (roleOf(mark) === LineRole.dump) {
			const first = entry.line + 1;
			const next = this.dumps.takeKnown(entry, start);
			this.#store.marks.fill(first, entry.line, mark);
			return next;
		}
		return entry.kind === EntryKind.record && this.#parser && !this.#doubtful
			? this.#parser.takeRoutine(entry, start)
			: start;
	}

	flush(isAtEnd: boolean): void {
		this.#parser?.flush(isAtEnd);
	}

	/** Returns whether the record belongs to no run that is under way. */
	#isBoundary(entry: Entry): boolean {
		const message = entry.content;
		if (this.#doubtful && message.startsWith('CLI args: ')) {
			if (!message.includes('"internal-plugin"')) this.#begin(this.#doubtful);
			this.#doubtful = undefined;
		}
		const match = banner.exec(message);
		if (!match)
			return preamble.test(message) || (this.#doubtful !== undefined && message.startsWith('Go runtime version: '));
		const start: Start = {
			tool: match[1] === 'OpenTofu' ? 'OpenTofu' : 'Terraform',
			version: detached(match[2]!),
			...originAt(entry),
		};
		if (this.#parser && capabilitiesOf(start).hasChildBanners) this.#doubtful = start;
		else this.#begin(start);
		return true;
	}

	#begin({tool, version, ...origin}: Start): void {
		const previous = this.#parser;
		if (previous) {
			previous.endRecord();
			previous.flush(true);
			for (const node of previous.openNodes) this.#abandoned.set(node, previous.run);
			const {
				builds,
				walks,
				errors,
				diagnostics,
				crashes,
				calls: {requests, rpcs},
			} = previous.run;
			const saysNothing =
				!previous.run.version &&
				[builds, walks, errors, diagnostics, crashes, requests, rpcs].every(facts => facts.length === 0);
			if (saysNothing) this.#store.allRuns.splice(this.#store.allRuns.lastIndexOf(previous.run), 1);
		}
		Object.assign(this.#open(origin), {tool, version});
	}

	#open({at, clock}: Origin): Run {
		const run = new Run(at, this.#unit);
		this.#store.allRuns.push(run);
		this.#parser = new RunParser(new Context(this.#store, run, clock), this.dumps, this.#abandoned);
		return run;
	}
}
