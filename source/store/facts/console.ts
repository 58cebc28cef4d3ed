import type {Node} from '../node.ts';

export type Operation =
	'create' | 'update' | 'delete' | 'forget' | 'read' | 'refresh' | 'import' | 'open' | 'renew' | 'close' | 'invoke';

/** A console line. It has a time, on the run's clock, only where it is stamped: by `-json` or by Terragrunt. */
export type ConsoleMoment = {line: number; time: number | undefined};

/** One operation on one instance, as the console reports it. A replacement is two. */
export type Progress = {
	/** The instance's address, with no suffix. */
	node: Node;
	operation: Operation;
	isDeposed: boolean;
	/** Missing where the text begins after the operation did. */
	start: ConsoleMoment | undefined;
	/** The latest line about it: its start, a "Still creating...", a provisioner's output, or its end. */
	latest: ConsoleMoment;
	/**
	 * Text output marks no end for a refresh, which is `unreported` there, and none for a failure, which stays `working`:
	 * only a diagnostic tells of that.
	 */
	state: 'working' | 'done' | 'errored' | 'unreported';
	/** The latest duration that the console gave, in whole seconds. While it is `working`, a lower bound. */
	elapsedMs: number | undefined;
	/** The latest line that gives its id. Read it with `Trace.readId`. */
	idLine: number | undefined;
};

export type TestRun = {
	line: number;
	file: string | undefined;
	name: string;
	status: 'running' | 'pass' | 'fail' | 'skip';
};

export type Prompt = {
	line: number;
	/** `approval` asks whether to apply or destroy; `value` asks for a variable or a provider's argument. */
	kind: 'approval' | 'value';
	/** What a `value` is for, such as `var.zone`. */
	name: string | undefined;
};

/** How a command ended, from the last line that `tftrace record` writes, or from a CI job's wrapper. */
export type CommandExit = {
	line: number;
	status: number;
	signal: string | undefined;
	/** Status 0, or 2 under `-detailed-exitcode`. */
	isSuccess: boolean;
	/** The disk filled, so lines are missing above. The status still holds. */
	isIncomplete: boolean;
	/** A CI job's wrapper gave it, and does not say of which command. */
	isReported?: boolean;
};

/** What the console says of a run, beside its diagnostics. A run that is console output alone has no `records`. */
export class ConsoleFacts {
	/** Whether it is the output of `-json`. */
	isJson = false;
	/** Whether any line is Terraform's beyond doubt. Any program may print "Error:". */
	isRecognised = false;
	/**
	 * The line that closes a command which ended well, such as "Apply complete!". A plan has none: see `plan`.
	 * Terraform 0.12 to 0.14 print it after an interrupt too.
	 */
	success: {line: number; command: 'apply' | 'destroy' | 'import' | 'init' | 'validate' | 'test'} | undefined;
	/** The last plan's "Plan: 1 to add", "Changes to Outputs:" or "No changes.". An apply prints one too. */
	plan: {line: number; fewestChanges: number} | undefined;
	/** "Terraform planned the following actions, but then encountered a problem", or "Planning failed." */
	planFailedLine: number | undefined;
	/** A line that only follows a plan which is not applied, such as "Saved the plan to". */
	planOnlyLine: number | undefined;
	/** The first of "Interrupt received", "Stopping operation", "Operation cancelled" and "^C". */
	interruptLine: number | undefined;
	/** "Two interrupts received": it left at once, perhaps without saving its state. */
	abortLine: number | undefined;
	/** The latest question. It is still open if `lastLine` is this line. */
	prompt: Prompt | undefined;
	/** "Apply cancelled", "Destroy cancelled" or, on HCP Terraform, "Apply discarded". */
	declinedLine: number | undefined;
	/** "Acquiring state lock", printed once that has taken 400 ms. It is still waiting if `lastLine` is this line. */
	lockLine: number | undefined;
	/** The line that says that the run is made on HCP Terraform or another remote backend, and is only shown here. */
	remoteLine: number | undefined;
	/** The first line that says that the CI job failed, which any of its commands may have caused. */
	jobFailureLine: number | undefined;
	readonly testRuns: TestRun[] = [];
	/** "Failure! 2 passed, 1 failed." */
	testFailureLine: number | undefined;
	/** In the order of their first lines. */
	readonly progress: Progress[] = [];
	/** The latest line that gave any of these facts, or opened a diagnostic. */
	lastLine: number | undefined;
}
