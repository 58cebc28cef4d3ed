import {bar, dash, isDigit, quote, upperZ} from '../log/codes.ts';
import {type Entry, EntryKind, Level} from '../log/entry.ts';
import {hasMilliseconds} from '../log/envelope/clock.ts';
import {openNestedEnvelope} from '../log/envelope/envelope.ts';
import {lastField} from '../log/envelope/logger.ts';
import type {Plugin} from '../store/facts/calls.ts';
import type {Run} from '../store/facts/run.ts';
import {LineRole, markOf} from '../store/line-marks.ts';
import type {Node} from '../store/node.ts';
import {buildRules} from './builds/build-rules.ts';
import {Builds} from './builds/builds.ts';
import type {DumpReader} from './builds/dumps.ts';
import {Plugins} from './calls/plugins.ts';
import {ProviderParser} from './calls/provider-records.ts';
import {ConsoleParser} from './console/console-parser.ts';
import {CrashParser} from './console/crashes.ts';
import type {Body, Context} from './context.ts';
import {planRules} from './plans/plan-rules.ts';
import {RuleTable} from './rules.ts';
import {lifecycleRules} from './runs/lifecycle.ts';
import {type CoreWatcher, type Watcher, watcherOf} from './sharing.ts';
import {ErrorParser} from './walks/errors.ts';
import {oldWalkRules} from './walks/old-walks.ts';
import {WalkParser} from './walks/walks.ts';

const longestLastField = 50;
const pluginStack = /^Stack trace from the (\S+) plugin:$/;

function endsWithLastField({bytes, start, end}: Entry): boolean {
	const mayEndClock =
		isDigit(bytes.codes[end - 1]) || bytes.codes[end - 1] === upperZ || bytes.codes[end - 1] === quote;
	return mayEndClock && lastField.test(bytes.text(Math.max(start, end - longestLastField), end));
}

/** The first two letters of `panic:`, `PANIC:`, `fatal error:` and `SIGQUIT:`. */
const isCrashInitial = new Uint8Array(2 ** 16);
for (const letters of ['pa', 'PA', 'fa', 'SI']) isCrashInitial[Buffer.from(letters).readUInt16LE()] = 1;

const mayOpenCrash = ({bytes, start, end}: Entry) =>
	end - start > 2 && isCrashInitial[bytes.words.getUint16(start, true)] === 1;

/** Hands each line of one run to the part that reads it. `record` and `text` return the line's mark. */
export class RunParser {
	readonly run: Run;
	readonly #context: Context;
	readonly #walks: WalkParser;
	readonly #errors: ErrorParser;
	readonly #crashes: CrashParser;
	readonly #console: ConsoleParser;
	readonly #plugins: Plugins;
	readonly #providers: ProviderParser;
	readonly #rules: RuleTable;
	readonly #watcher: Watcher | undefined;
	readonly #coreWatcher: CoreWatcher | undefined;
	// The latest record.
	#line = 0;
	#level: number = Level.none;
	#source = 0;
	#indent = 0;
	/** Its timestamp, until that has been read. */
	#clock: Buffer | undefined;
	#clockAt = 0;

	constructor(context: Context, dumps: DumpReader, abandoned: ReadonlyMap<Node, Run>) {
		const builds = new Builds(context, () => this.#walks.isExpanding);
		this.run = context.run;
		this.#context = context;
		this.#watcher = watcherOf(context.store);
		this.#coreWatcher = this.#watcher?.followCore();
		this.#errors = new ErrorParser(context);
		this.#crashes = new CrashParser(context);
		this.#walks = new WalkParser(context, builds, this.#errors, this.#crashes, abandoned);
		this.#console = new ConsoleParser(context, (address, line, isDone) =>
			this.#walks.noteProgress(address, line, isDone),
		);
		this.#plugins = new Plugins(context);
		this.#providers = new ProviderParser(context);
		this.#rules = new RuleTable(
			buildRules(context, builds, dumps),
			this.#walks.rules(),
			oldWalkRules(context, this.#walks, this.#errors),
			this.#errors.rules(),
			planRules(context),
			this.#providers.coreRules(),
			lifecycleRules(context, this.#plugins, this.#crashes),
		);
	}

	get openNodes(): Iterable<Node> {
		return this.#walks.open.map(({node}) => node);
	}

	record(entry: Entry): number {
		const {run} = this;
		this.endRecord();
		this.#console.onRecord();
		this.#line = entry.line;
		this.#indent = entry.unit === undefined ? entry.indent : 0;
		if (this.#clock !== entry.raw.codes) this.#clock = entry.raw.codes;
		this.#clockAt = entry.clockAt;
		run.records++;
		const plugin = this.#plugins.writerOf(entry);
		let role = LineRole.record;
		if (plugin === undefined) this.#takeCoreRecord(entry);
		else role = this.#takeRelayed(entry, plugin);
		this.#level = entry.level || Level.info;
		this.#source = plugin === undefined ? 0 : plugin.source;
		return markOf(this.#level, role, this.#source);
	}

	#takeCoreRecord(entry: Entry): void {
		const {run} = this;
		if (entry.level < run.level && entry.level !== Level.none) run.level = entry.level;
		if (!hasMilliseconds(entry.raw.codes, entry.clockAt)) run.hasMilliseconds = false;
		const isTaken = this.#rules.apply(entry);
		if (!isTaken && entry.level >= Level.warn) this.#errors.onSeriousRecord(entry);
		if (isTaken || entry.level >= Level.warn) this.#coreWatcher?.record(entry);
	}

	#takeRelayed(entry: Entry, plugin: Plugin): LineRole {
		const relayed = entry.start;
		openNestedEnvelope(entry);
		this.#watcher?.relay(entry);
		const isBare = entry.start === relayed;
		const mayCrash = isBare && (this.#crashes.isInStack || mayOpenCrash(entry));
		const isStack = mayCrash && this.#crashes.line(entry.content.trimStart(), entry.line, plugin);
		if (!isStack) this.#providers.record(entry, plugin, !isBare);
		if (mayCrash && this.run.crashes.at(-1)?.line === entry.line) entry.level = Level.error;
		return isStack ? LineRole.stack : LineRole.record;
	}

	text(entry: Entry): number {
		const {body} = this.#context;
		if (entry.kind === EntryKind.text && body?.line(entry)) {
			if (!body.isDump) this.#coreWatcher?.continuation(entry);
			return markOf(this.#level, body.isDump ? LineRole.dump : LineRole.continuation, this.#source);
		}
		if (!entry.isJson) return this.#looseText(entry);
		if (entry.kind === EntryKind.console) this.#console.event(entry);
		return markOf(Level.none, LineRole.console, 0);
	}

	endRecord(): void {
		const {body} = this.#context;
		if (body) {
			this.#context.body = undefined;
			body.end(false);
		}
		this.#coreWatcher?.end(this.#gaveError(body));
	}

	/** Brings the run up to date with the lines read so far. */
	flush(isAtEnd: boolean): void {
		this.#console.flush();
		if (isAtEnd) {
			this.#context.body?.end(true);
			this.#coreWatcher?.end(this.#gaveError(this.#context.body));
		}
		if (!this.#clock) return;
		this.run.end.line = this.#line;
		this.run.end.time = Math.max(this.run.start.time, this.#context.clock.read(this.#clock, this.#clockAt));
		this.#clock = undefined;
	}

	/** Old versions repeat an error in each step around it, and only the first of those is stored. */
	#gaveError(body: Body | undefined): boolean {
		return this.run.errors.at(-1)?.line === this.#line || (body !== undefined && this.#level === Level.error);
	}

	#looseText(entry: Entry): number {
		const continuation = markOf(this.#level, LineRole.continuation, this.#source);
		if (this.#source !== 0 && endsWithLastField(entry)) {
			this.#console.retract(this.#line);
			return continuation;
		}
		const isIndented = entry.indent > this.#indent;
		// Most loose lines are a value's, which hclog marks with a bar, or the bullets of a warning.
		const isInRecord = isIndented && entry.kind === EntryKind.text && (entry.initial === bar || entry.initial === dash);
		if (isInRecord && this.#console.isIdle && !this.#crashes.isInStack) return continuation;
		const {content, line} = entry;
		const crashed = content.startsWith('Stack trace') ? pluginStack.exec(content)?.[1] : undefined;
		if (crashed) this.#crashes.announce(this.#plugins.named(crashed));
		if ((!isIndented || this.#crashes.isInStack) && this.#crashes.line(content, line, undefined))
			return markOf(Level.error, LineRole.stack, 0);
		if (this.run.crashes.at(-1)?.line === line) return markOf(Level.error, LineRole.console, 0);
		const level = this.#console.line(entry, isIndented);
		if (level === undefined && entry.kind === EntryKind.text) return continuation;
		return markOf(level ?? Level.none, LineRole.console, 0);
	}
}
