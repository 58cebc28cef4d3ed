import type {Place} from './place.ts';

/** One of Terragrunt's own errors. */
export type TerragruntError = {
	line: number;
	/** `hook` and `command` tell that a program which it ran has failed. */
	kind: 'hook' | 'command' | 'other';
	message: string;
	detail: string;
	place: Place | undefined;
};

/** What Terragrunt says of one unit. */
export class UnitFacts {
	/** Its folder, as the log first gave it. It is '' for the folder that Terragrunt was run in. */
	readonly path: string;
	readonly line: number;
	isQueued = false;
	/** Its end, as Terragrunt last gave it. A retry takes it back. */
	end: {line: number; result: 'succeeded' | 'failed' | 'skipped'; blockedBy?: UnitFacts} | undefined;
	readonly errors: TerragruntError[] = [];
	/** The latest line of output from a command that Terragrunt ran for its own needs. */
	asideLine: number | undefined;

	constructor(path: string, line: number) {
		this.path = path;
		this.line = line;
	}
}

/** What the log says of one execution of Terragrunt. */
export class TerragruntFacts {
	readonly line: number;
	/** Its latest line, or the latest that it relays. */
	lastLine: number;
	/** Whether any line is Terragrunt's beyond doubt. Other programs start their lines with a time and a level too. */
	isRecognised = false;
	/** By their paths. */
	readonly units = new Map<string, UnitFacts>();
	/** The unit of each name that runs are filed under. */
	readonly unitsByPrefix = new Map<string, UnitFacts>();
	/** Those that belong to no unit. */
	readonly errors: TerragruntError[] = [];
	/** Its closing list of errors, which it prints only when it has failed. */
	failureLine: number | undefined;
	/** The "Run Summary", with how many units it counts under each heading. */
	report: {line: number; succeeded: number; failed: number; skipped: number; excluded: number} | undefined;
	interruptLine: number | undefined;

	constructor(line: number) {
		this.line = this.lastLine = line;
	}
}
