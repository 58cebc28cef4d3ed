import {type Entry, EntryKind, Level} from '../../log/entry.ts';
import {listedUnit, UnitNames} from '../../log/terragrunt/unit-names.ts';
import {TerragruntFacts, UnitFacts} from '../../store/facts/terragrunt.ts';
import {LineRole, markOf} from '../../store/line-marks.ts';
import {detached} from '../../store/node.ts';
import type {Store} from '../../store/store.ts';
import {sharingOf} from '../sharing.ts';
import {complaintIn, ErrorReader} from './errors.ts';
import {type OwnLine, ownLineOf} from './own-lines.ts';

const queueHeading = /^(?:- Unit |The (?:stack|runner|following units).* will be (?:processed|run)|Unit queue will be)/;
const errorList = /^(?:(?:Run failed: )?(?:\d+ )?errors? occurred|(?:Hit multiple|Encountered the following) errors):$/;
const errorListAtEnd = /: (?:\d+ )?errors? occurred:$/;
const reportHeading = /^❯❯ Run Summary[\d a-zµ.]*$/;
const reportRow = /^(Succeeded|Failed|Early Exits|Excluded) +\(?(\d+)\)?$/;
const reportColumns = {
	Succeeded: 'succeeded',
	Failed: 'failed',
	'Early Exits': 'skipped',
	Excluded: 'excluded',
} as const;
const unitSuccess = /^(?:Ending report run (.+) with result succeeded|Module (.+) has finished successfully!)$/;
const forgiving = /^(?:Encountered (?:an error eligible for retrying|retryable error)|Ignoring error)/;
const interrupt = /^\w+ signal received\. Gracefully shutting down/;
const ownWords = /terragrunt|\.hcl\b|^Hit multiple errors|^Encountered the following errors/i;
const mostErrors = 100;
const reportInitial = Buffer.from('❯')[0];

/** What the lines under Terragrunt's latest message are. `echo` is output that it has relayed once already. */
type Sequel = 'queue' | 'list' | 'detail' | 'echo' | 'report';

/** Reads what Terragrunt itself says: which units it will run, its errors, and its report. */
export class TerragruntParser {
	readonly #store: Store;
	#names = new UnitNames();
	#sequel: Sequel | undefined;
	/** Set once the message has begun to repeat a run's log, which the plain stream then reads. */
	#isReplaying = false;
	#open: {reader: ErrorReader; unit: string} | undefined;
	#hasWorked = false;

	constructor(store: Store) {
		this.#store = store;
	}

	/** Returns the line's mark if it is Terragrunt's own. Any other line is for a stream. */
	take(entry: Entry): number | undefined {
		if (entry.kind === EntryKind.record && entry.unit === undefined) {
			this.#isReplaying = true;
			this.#open?.reader.end();
			return undefined;
		}
		const own = ownLineOf(entry);
		if (own) return this.#onMessage(entry, own);
		if (entry.kind === EntryKind.foreign) return markOf(Level.none, LineRole.console, 0);
		if (entry.unit === undefined) return this.#store.terragrunt && this.#onSequel(entry);
		this.#onRelayed(entry, entry.unit);
		return undefined;
	}

	/** Older versions say nothing until they fail, so the first execution starts with the file. */
	#factsAt(line: number): TerragruntFacts {
		const facts = this.#store.terragrunt ?? this.#begin(1);
		facts.lastLine = line;
		return facts;
	}

	/** A file may hold several executions. Only the last one's facts are kept. */
	#begin(line: number): TerragruntFacts {
		this.#names = new UnitNames();
		this.#hasWorked = false;
		this.#store.terragrunt = new TerragruntFacts(line);
		return this.#store.terragrunt;
	}

	#unitAt(path: string, line: number): UnitFacts {
		const {units} = this.#factsAt(line);
		const name = this.#names.resolve(detached(path));
		const unit = units.get(name) ?? new UnitFacts(name, line);
		units.set(name, unit);
		return unit;
	}

	#onRelayed(entry: Entry, prefix: string): void {
		const {line} = entry;
		let facts = this.#factsAt(line);
		if (facts.report || (facts.failureLine && entry.hasClock)) facts = this.#begin(line);
		this.#sequel = this.#open = undefined;
		this.#hasWorked = true;
		// Only the prefix of later versions is surely Terragrunt's.
		facts.isRecognised ||= entry.hasClock;
		let unit = facts.unitsByPrefix.get(prefix);
		if (!unit) {
			unit = this.#unitAt(prefix, line);
			facts.unitsByPrefix.set(detached(prefix), unit);
		}
		if (entry.isAside && entry.kind === EntryKind.console) unit.asideLine = line;
	}

	#onMessage(entry: Entry, own: OwnLine): number {
		// The note that stands for the second half of a cut line.
		if (own.level === Level.none) return markOf(Level.none, LineRole.console, 0);
		this.#isReplaying = false;
		const shared = own.level === Level.error ? this.#onError(entry.line, own) : this.#onRemark(entry.line, own);
		if (shared !== undefined) sharingOf(this.#store)?.line(entry, own.rewrite(shared));
		return markOf(own.level >= Level.warn ? own.level : Level.none, LineRole.console, 0);
	}

	/** Like the other handlers, it returns what may be shared. */
	#onRemark(line: number, {level, unit, text}: OwnLine): string | undefined {
		this.#open = undefined;
		this.#sequel = level === Level.info ? undefined : 'echo';
		const facts = this.#factsAt(line);
		if (level === Level.info && queueHeading.test(text)) {
			const isAnother = this.#hasWorked || facts.report !== undefined || facts.failureLine !== undefined;
			(isAnother ? this.#begin(line) : facts).isRecognised = true;
			this.#sequel = 'queue';
			return this.#onQueued(text, line) ?? text;
		}
		const [success, ...paths] = unitSuccess.exec(text) ?? [];
		if (success) this.#unitAt(paths.join(''), line).end = {line, result: 'succeeded'};
		const [forgiven] = forgiving.exec(text) ?? [];
		if (forgiven) {
			const known = this.#unitAt(unit, line);
			known.errors.length = 0;
			known.end = forgiven === 'Ignoring error' ? {line, result: 'succeeded'} : undefined;
		}
		const [stop] = interrupt.exec(text) ?? [];
		if (stop) facts.interruptLine ??= line;
		return success ?? forgiven ?? stop;
	}

	#onQueued(text: string, line: number): string | undefined {
		const [listed, path] = listedUnit.exec(text) ?? [];
		if (path === undefined) return undefined;
		this.#unitAt(this.#names.add(detached(path)), line).isQueued = true;
		return listed;
	}

	#onError(line: number, {unit, text}: OwnLine): string | undefined {
		const facts = this.#factsAt(line);
		facts.isRecognised ||= ownWords.test(text);
		if (errorList.test(text)) {
			if (unit === '') facts.failureLine ??= line;
			this.#sequel = 'list';
			this.#open = undefined;
			return text;
		}
		// It prints a diagnostic of its own a line at a time, each with a prefix.
		const open = this.#open;
		const goesOn = open?.unit === unit && open.reader.error.message.startsWith('Error: ') && !/^Error: /.test(text);
		if (goesOn && !complaintIn(text)) return open.reader.extend(text);
		const shared = this.#onComplaint(text.replace(/^Run failed: /, ''), unit, line);
		this.#sequel = this.#open ? 'detail' : 'echo';
		if (errorListAtEnd.test(text)) this.#sequel = 'list';
		return shared;
	}

	#onComplaint(text: string, prefix: string, line: number): string | undefined {
		const facts = this.#factsAt(line);
		const known = complaintIn(text);
		const {error, path, blockedBy, shared} = known ?? {error: {kind: 'other', message: text, place: undefined}};
		facts.isRecognised ||= path !== undefined || error?.kind === 'hook' || text.startsWith('exit status ');
		const isOfUnit = prefix !== '' || path !== undefined || error?.kind === 'hook';
		const unit = isOfUnit && (error || path !== undefined) ? this.#unitAt(path ?? prefix, line) : undefined;
		if (unit && blockedBy !== undefined)
			unit.end = {line, result: 'skipped', blockedBy: blockedBy ? this.#unitAt(blockedBy, line) : undefined};
		else if (unit && (!unit.end || unit.end.result === 'succeeded')) unit.end = {line, result: 'failed'};
		this.#open = undefined;
		if (!error) return shared;
		const reader = new ErrorReader(line, error, sharingOf(this.#store));
		const {errors} = unit ?? facts;
		// It prints its list of errors up to three times.
		if (errors.length < mostErrors && !errors.some(({message}) => message === reader.error.message))
			errors.push(reader.error);
		this.#open = {reader, unit: prefix};
		return shared ?? reader.share(text);
	}

	#onSequel(entry: Entry): number | undefined {
		const mayOpenReport = entry.bytes.codes[entry.start] === reportInitial;
		if (this.#sequel === undefined && !mayOpenReport) return undefined;
		const {content: text, line} = entry;
		const isItem = this.#sequel === 'list' && text.startsWith('* ') && (!this.#isReplaying || entry.indent < 2);
		let shared: string | undefined;
		if (reportHeading.test(text)) shared = this.#onReport(text, line);
		else if (this.#sequel === 'report') shared = this.#onReportRow(text);
		else if (isItem) shared = this.#onItem(text, entry);
		else if (this.#isReplaying || this.#sequel === undefined) return undefined;
		else if (this.#sequel === 'queue') shared = this.#onQueued(text, line) ?? /^(?:Group \d+|\.|)$/.exec(text)?.[0];
		else shared = this.#open?.reader.extend(text);
		if (shared === undefined && (this.#sequel === 'queue' || this.#sequel === 'report')) {
			this.#sequel = undefined;
			return undefined;
		}
		if (shared !== undefined) sharingOf(this.#store)?.line(entry, shared);
		const isError = this.#sequel === 'list' || this.#sequel === 'detail';
		return markOf(isError ? Level.error : Level.none, LineRole.console, 0);
	}

	#onItem(text: string, {line, indent}: Entry): string | undefined {
		const item = text.slice('* '.length);
		// A program's output may have a list of its own.
		const kind = this.#open?.reader.error.kind;
		if (indent > 1 && kind !== undefined && kind !== 'other') return this.#open?.reader.extend(text);
		this.#isReplaying = false;
		const shared = errorList.test(item) ? item : this.#onComplaint(item, '', line);
		return shared && `* ${shared}`;
	}

	#onReport(text: string, line: number): string {
		const facts = this.#factsAt(line);
		facts.report = {line, succeeded: 0, failed: 0, skipped: 0, excluded: 0};
		facts.isRecognised = true;
		this.#sequel = 'report';
		return text;
	}

	#onReportRow(text: string): string | undefined {
		const [, heading, units] = reportRow.exec(text) ?? [];
		const report = this.#store.terragrunt?.report;
		if (report && heading) report[reportColumns[heading as keyof typeof reportColumns]] = Number(units);
		// With --summary-per-unit, each heading is followed by its units and their times.
		return heading || /^(?:─+|\S+ [. ]*[\d.]+[a-zµ]+)$/.test(text) ? text : undefined;
	}
}
