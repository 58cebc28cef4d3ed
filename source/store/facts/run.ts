import type {Tool} from '../../terraform/capabilities.ts';
import type {Build, Removal} from './builds.ts';
import type {Plugin} from './calls.ts';
import {CallFacts} from './calls.ts';
import {ConsoleFacts} from './console.ts';
import type {Crash, Diagnostic, NodeError} from './errors.ts';
import {LifecycleFacts} from './lifecycle.ts';
import type {Moment} from './moment.ts';
import {PlanFacts} from './plans.ts';
import type {Walk} from './walks.ts';

/** One execution of Terraform. */
export class Run {
	tool: Tool = 'Terraform';
	/** Missing where the log has no start. */
	version: string | undefined;
	/** Without the program's name. */
	args: string[] = [];
	command: string | undefined;
	unit: string | undefined;
	readonly start: Moment;
	readonly end: Moment;
	records = 0;
	/** The lowest level of core's own records. */
	level = Number.POSITIVE_INFINITY;
	/** False where its lines have no timestamps, as in plain console output. All of its times are then zero. */
	hasClock = true;
	hasMilliseconds = true;
	/** Whether any dump kept its indentation. */
	hasIndentedDumps = false;
	/** Whether console output was merged into the log. */
	hasConsole = false;
	/** The first line that shows another process writing into the same file. */
	mixedAt: number | undefined;
	/** Set on a run whose later lines are mixed into the run that follows it. */
	continuesInNext = false;
	/** Set on all but the fullest copy of a run that Terragrunt replayed. */
	isSpareCopy = false;

	/** Where the log has no banners to part its runs: the first line after each gap of over an hour. */
	readonly gaps: {line: number; milliseconds: number}[] = [];
	/** The first line that shows the log to be hard-wrapped. */
	wrappedAt: number | undefined;

	applyStart: number | undefined;
	stop: Moment | undefined;

	readonly lifecycle = new LifecycleFacts();
	readonly plan = new PlanFacts();
	readonly console = new ConsoleFacts();
	readonly calls = new CallFacts();
	readonly builds: Build[] = [];
	readonly walks: Walk[] = [];
	readonly removals: Removal[] = [];
	/** The lines that place resources in files, in the first build that has any. */
	readonly locationLines: number[] = [];
	readonly errors: NodeError[] = [];
	readonly diagnostics: Diagnostic[] = [];
	readonly crashes: Crash[] = [];
	readonly plugins = new Map<string, Plugin>();
	readonly pluginStarts: Moment[] = [];

	constructor(start: Moment, unit: string | undefined) {
		this.start = start;
		this.end = {...start};
		this.unit = unit;
	}
}
