import {type Entry, Level} from '../../log/entry.ts';
import type {ConsoleMoment} from '../../store/facts/console.ts';
import {detached} from '../../store/node.ts';
import type {Context} from '../context.ts';
import {readPlanEvent} from '../plans/plan-events.ts';
import {PlanText} from '../plans/plan-text.ts';
import {withheld} from '../sharing.ts';
import {ciLineOf, storeCiLine} from './ci-lines.ts';
import {type ConsoleLine, consoleLineOf, type LineReading} from './console-line.ts';
import {Diagnostics} from './diagnostics.ts';
import {eventOf, readDiagnosticEvent} from './events.ts';
import {PowerShellErrors} from './powershell.ts';
import {changesState, type OnProgress, ProgressReader, reportOf} from './progress.ts';
import {StatusReader, versionIn} from './status-lines.ts';

/** In a copy for other people, it stands where the rest of a broken line was. */
const joined = '(joined to the line above)';

/** Reads console output, merged into a log or by itself. It hands each line to the reader for its kind. */
export class ConsoleParser {
	readonly #context: Context;
	readonly #diagnostics: Diagnostics;
	readonly #plan: PlanText;
	readonly #status: StatusReader;
	readonly #progress: ProgressReader;
	readonly #powerShell = new PowerShellErrors(line => this.#readJoined(line));
	/** The lines that were declared fit to share since the latest record. */
	#declared: number[] = [];
	#hasInferred = false;

	constructor(context: Context, onProgress: OnProgress) {
		this.#context = context;
		this.#diagnostics = new Diagnostics(context);
		this.#plan = new PlanText(context);
		this.#status = new StatusReader(context.run.console);
		this.#progress = new ProgressReader(context, onProgress);
	}

	/** Whether the next line can go on with no diagnostic and no plan. */
	get isIdle(): boolean {
		return !this.#diagnostics.isOpen && !this.#plan.isOpen;
	}

	/** The level that the line counts as, or undefined if it is not known to be console text. */
	line(entry: Entry, isIndented: boolean): number | undefined {
		// A provider's multi-line values, which hclog marks with a bar, can land inside a plan.
		if (entry.bytes.charAt(entry.start) === '|' && !this.#diagnostics.isOpen) return undefined;
		const line = consoleLineOf(entry.content, entry.line, isIndented);
		const piece = this.#context.run.records === 0 ? this.#readPiece(entry, line) : undefined;
		if (piece !== undefined) return piece;
		if (this.#isPlanText(entry, line)) return Level.none;
		if (this.#isCiLine(entry, line)) return Level.none;
		const told = this.#diagnostics.claim(line) ?? this.#readReport(entry, line) ?? this.#diagnostics.extend(line);
		if (!told) return undefined;
		this.#share(line, told);
		this.#noteOutput(entry);
		return told.level;
	}

	/** A line of `-json` output. Most events say in their message just what the text output would. */
	event(entry: Entry): void {
		const {run, share} = this.#context;
		run.console.isJson = run.console.isRecognised = true;
		this.#noteOutput(entry);
		const event = eventOf(entry.json ?? '');
		if (!event || readPlanEvent(this.#context, entry, event)) return;
		if (event.type === 'diagnostic') {
			readDiagnosticEvent(this.#context, event, entry.line);
			return;
		}
		const shared = this.#readReport(entry, consoleLineOf(entry.content.trim(), entry.line, false))?.shared;
		if (shared) share?.event(entry.line, shared, {type: event.type});
	}

	onRecord(): void {
		this.#powerShell.flush();
		this.#diagnostics.onRecord();
		if (this.#declared.length > 0) this.#declared = [];
	}

	/** Forgets what was read after `line`, which turned out to be the inside of a record. */
	retract(line: number): void {
		this.#diagnostics.retract(line);
		for (const declared of this.#declared.splice(0)) this.#context.share?.line({line: declared}, withheld);
	}

	/** Brings the run's facts up to date with the lines read so far. */
	flush(): void {
		this.#powerShell.flush();
		this.#diagnostics.flush();
	}

	#share(line: ConsoleLine, {shared}: LineReading): void {
		this.#context.share?.line(line, (line.bar + (shared ?? (line.text && withheld))).trimEnd());
	}

	/** Takes what PowerShell added to standard error, and the pieces that it broke a line into. */
	#readPiece(entry: Entry, line: ConsoleLine): number | undefined {
		const piece = line.text === joined ? 'rest' : this.#powerShell.take(entry, line);
		if (piece === undefined) return undefined;
		if (piece === 'header') this.#diagnostics.close();
		if (piece === 'rest') this.#context.share?.line(line, joined);
		this.#noteOutput(entry);
		return piece === 'header' ? Level.none : Level.error;
	}

	#readJoined(line: ConsoleLine): void {
		const told = this.#diagnostics.claim(line) ?? this.#diagnostics.extend(line);
		if (told) this.#share(line, told);
	}

	/** A value in a plan can look like anything else, so the plan's reader is asked first. */
	#isPlanText(entry: Entry, line: ConsoleLine): boolean {
		if (line.isBoxed || this.#diagnostics.isOpen || !this.#plan.line(entry, line.text)) return false;
		if (line.text.endsWith('problem:')) this.#readStatus(line);
		this.#context.run.console.isRecognised = true;
		this.#noteOutput(entry);
		return true;
	}

	/** Among records, such a line does not show that the console was captured: a job may have sent that elsewhere. */
	#isCiLine(entry: Entry, line: ConsoleLine): boolean {
		const said = line.isBoxed || line.isIndented ? undefined : ciLineOf(line.text);
		if (!said) return false;
		const {run, share} = this.#context;
		this.#diagnostics.close();
		const shared = storeCiLine(run, said, line.line);
		if (shared) share?.line(line, shared);
		if (said.kind === 'tool exit' && run.records === 0) {
			run.console.isRecognised = true;
			this.#noteOutput(entry);
		}
		return true;
	}

	/** Reads what is no diagnostic, and so ends one. */
	#readReport(entry: Entry, line: ConsoleLine): LineReading | undefined {
		const shared = line.isBoxed ? undefined : (this.#readStatus(line) ?? this.#readProgress(entry, line));
		if (shared === undefined) return undefined;
		this.#diagnostics.close();
		this.#context.run.console.isRecognised ||= this.#context.run.console.lastLine === line.line;
		return {level: Level.none, shared};
	}

	#readStatus({text, line, isIndented}: ConsoleLine): string | undefined {
		const {run} = this.#context;
		const said = run.records === 0 && !isIndented ? versionIn(text) : undefined;
		if (said) {
			run.tool = said.tool;
			run.version = detached(said.version);
			return said.text;
		}
		const status = this.#status.read(text, line, isIndented);
		if (!status) return undefined;
		if (run.records === 0 && status.shared.startsWith('OpenTofu')) run.tool = 'OpenTofu';
		const {success, planOnlyLine} = run.console;
		const endsWork = line === planOnlyLine || (line === success?.line && success.command !== 'init');
		this.#inferCommand(status.command, endsWork);
		return status.shared;
	}

	#readProgress(entry: Entry, {text, isIndented}: ConsoleLine): string | undefined {
		const report = isIndented ? undefined : reportOf(text);
		if (!report) return undefined;
		if (changesState(report)) this.#inferCommand('apply', false);
		return this.#progress.read(report, this.#momentOf(entry));
	}

	/**
	 * With no record to name the command, the console's later lines know more than its earlier ones. Among records, only
	 * a line that `endsWork` counts: the command decides what reads as an end, which an excerpt could then feign.
	 */
	#inferCommand(command: string | undefined, endsWork: boolean): void {
		const {run} = this.#context;
		const mayInfer = run.records === 0 || this.#hasInferred || (endsWork && run.command === undefined);
		if (command === undefined || !mayInfer || run.command === 'test' || run.command === 'destroy') return;
		run.command = command;
		this.#hasInferred = true;
	}

	#noteOutput(entry: Entry): void {
		const {run, share} = this.#context;
		if (share) this.#declared.push(entry.line);
		run.hasConsole = true;
		if (run.records > 0) return;
		run.end.line = entry.line;
		const {time} = this.#momentOf(entry);
		if (time === undefined) return;
		// HCP Terraform's log has a few lines of text before its events.
		if (!run.hasClock) run.start.time = time;
		run.hasClock = true;
		run.end.time = Math.max(run.end.time, time);
	}

	#momentOf(entry: Entry): ConsoleMoment {
		return {line: entry.line, time: entry.hasClock ? this.#context.timeOf(entry) : undefined};
	}
}
