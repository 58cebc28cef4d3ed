import type {Dump} from './dump.ts';
import type {Node} from './node.ts';

/** A line of the log and its time, in milliseconds on the run's clock. */
export type Moment = {line: number; time: number};

/** One execution of Terraform. */
export class Run {
	tool: 'Terraform' | 'OpenTofu' = 'Terraform';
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

	operationStart: number | undefined;
	applyStart: number | undefined;
	stop: Moment | undefined;
	/** The latest line of an orderly shutdown. */
	shutdownLine: number | undefined;
	/** Where the console reported success. */
	successLine: number | undefined;
	pluginExitLine: number | undefined;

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
	readonly rpcs: Rpc[] = [];
	readonly requests: HttpRequest[] = [];

	constructor(start: Moment, unit: string | undefined) {
		this.start = start;
		this.end = {...start};
		this.unit = unit;
	}
}

export type Build = Moment & {
	id: number;
	run: Run;
	/** `validate`, `plan`, `apply` and so on; `expand` for a resource's sub-graph; `graph` where the log does not say. */
	kind: string;
	parent: Build | undefined;
	steps: Step[];
	isFinished: boolean;
	endTime: number;
	walk: Walk | undefined;
	/** The lines that explain edges. They are bulky and seldom needed, so they are read on demand. */
	noteLines: number[] | undefined;
};

export type Step = Moment & {
	name: string;
	build: Build;
	dump: Dump | undefined;
	/** `changed` has a dump; `silent` steps leave no word of their result; `inferred` stands for a build logged below trace level. */
	result: 'changed' | 'unchanged' | 'silent' | 'inferred';
	isNested: boolean;
};

export type Walk = Moment & {
	/** Such as `plan`, for `walkPlan`. */
	kind: string;
	build: Build | undefined;
	/** Visits to `root` are left out: every sub-graph has one. */
	visits: Visit[];
	lastRootLine: number;
	skips: {node: Node; line: number}[];
	/** Whether the end of each visit is logged; before 0.6.7 it is not. */
	logsEnds: boolean;
	/** Changes seen to start where no visit is logged, as below trace level. */
	applies: Map<Node, Moment & {doneLine?: number}>;
	/** How many changes ended. At debug level the line that shows it names no resource. */
	stateUpdates: number;
	/** The latest "is waiting for" of each node, kept only where the log lacks the start of the walk. */
	waits: Map<Node, Moment & {on: Node}> | undefined;
};

export class Visit {
	readonly node: Node;
	readonly line: number;
	readonly time: number;
	/** Whether it does a resource instance's own work. */
	isInstance = false;
	/** When it first showed that it held one of the parallelism slots. */
	work: Moment | undefined = undefined;
	/** Non-zero once it expands into a sub-graph. */
	expandLine = 0;
	/** Zero while it is open. */
	endLine = 0;
	endTime: number;
	/** The latest line that tells what it is doing. */
	lastLine: number;
	hasFailedChild = false;
	/** An open visit with the same name, which this one hides. */
	outer: Visit | undefined = undefined;

	constructor(node: Node, line: number, time: number) {
		this.node = node;
		this.line = this.lastLine = line;
		this.time = this.endTime = time;
	}
}

export type Removal = {node: Node; line: number; build: Build; reason: 'target' | 'unused' | 'excluded'};

export type NodeError = {
	line: number;
	message: string;
	node: Node | undefined;
	/** Whether the node is deduced from neighbouring lines. */
	isInferred: boolean;
	/** `hint` only suggests a failure, and counts where the version logs nothing better. */
	weight: 'error' | 'warning' | 'hint';
	walk: Walk | undefined;
};

export type Diagnostic = {
	line: number;
	origin: 'console' | 'provider';
	isError: boolean;
	summary: string;
	detail: string;
	/** The instance that it names. */
	address?: string;
	/** Such as `main.tf:8`. */
	location?: string;
	/** The block that it points into, without its module: `aws_instance.web`, or only the type. */
	block?: string;
};

export type Plugin = {name: string; version: string | undefined; source: number};

export type Crash = {
	line: number;
	kind: 'panic' | 'signal' | 'exit';
	message: string;
	/** Missing where Terraform itself crashed. */
	plugin: Plugin | undefined;
	frame?: {call: string; location: string; line: number};
};

type Call = Moment & {plugin: Plugin; answer: Moment | undefined; resourceType: string | undefined};

export type Rpc = Call & {name: string; hasFailed: boolean};

export type HttpRequest = Call & {
	method: string;
	url: string;
	operation: string | undefined;
	status: number | undefined;
	errorCode: string | undefined;
	/** The id of the RPC that made it. */
	rpcId: string | undefined;
	/** Tells otherwise equal requests apart. */
	bodyHash: number;
	/** Whether its answer was chosen by order alone, among several open requests. */
	isPairedByOrder: boolean;
	lastLine: number;
	answerLastLine: number;
};

/** A line's word that `from` waits for `to`, or with `cancels` that it does not after all. */
export type Claim = {from: Node; to: Node; line: number; cause: ClaimCause; cancels?: boolean};
export type ClaimCause = 'reference' | 'provider' | 'module' | 'destroy order' | 'create_before_destroy';

/** What a build's note lines say. */
export type Notes = {claims: Claim[]; nodes: Set<Node>};
