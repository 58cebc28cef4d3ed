import {spawnSync} from 'node:child_process';
import {fileURLToPath} from 'node:url';

export const program = fileURLToPath(new URL('../../dist/tftrace.mjs', import.meta.url));

export type Result = {status: number | null; stdout: string; stderr: string};

function run(file: string, args: string[], env: NodeJS.ProcessEnv = {}): Result {
	const {status, stdout, stderr} = spawnSync(file, args, {
		encoding: 'utf8',
		maxBuffer: 2 ** 28,
		stdio: ['ignore', 'pipe', 'pipe'],
		env: {...process.env, TF_LOG_PATH: '', ...env},
	});
	return {status, stdout, stderr};
}

/** Runs the built program, with nothing on standard input. */
export const tftrace = (...args: string[]) => run(process.execPath, [program, ...args]);

/** Runs a script in `sh`, where `tftrace` is the built program and the arguments are `$1` and on. */
export function shell(script: string, ...args: string[]): Result {
	return run('sh', ['-c', `tftrace() { "$NODE" "$PROGRAM" "$@"; }\n${script}`, 'sh', ...args], {
		NODE: process.execPath,
		PROGRAM: program,
	});
}

/** The output of a command that has to succeed. */
export function text(...args: string[]): string {
	const {status, stdout, stderr} = tftrace(...args);
	if (status !== 0) throw new Error(`tftrace ${args.join(' ')} exited with ${status}: ${stderr}`);
	return stdout;
}

type Edge = {from: string; to: string};
type Origin = Edge & {addedBy: string | null; inferred: boolean};
type Hop = Origin & {line: number; cause: string | null; dropped: boolean};
type Changes<Item> = {added: Item[]; removed: Item[]};

export type Finding = {
	kind: string;
	message: string;
	detail: string | null;
	location: string | null;
	line: number;
	nodes: string[];
	inferred: boolean;
	evidence: number[];
	skipped: string[];
	consequences: {message: string; node: string | null}[];
	frame?: {location: string};
	hops?: Hop[];
	running?: {node: string; call: {operation: string} | null}[];
};

export type RunSummary = {
	tool: string;
	version: string;
	command: string;
	unit: string | null;
	outcome: string;
	findings: Finding[];
	failed: string[];
	skipped: string[];
	running: string[];
	notes: string[];
};

type Documents = {
	summary: {runs: RunSummary[]};
	steps: {
		builds: {id: number; kind: string; parent: number | null; steps: {name: string; dumpLine: number | null}[]}[];
	};
	graph: {graph: string; doubt: string | null; nodes: {name: string}[]; edges: Origin[]; droppedEdges: Edge[]};
	deps: {node: string; graph: string; nodes: string[]; edges: Edge[]; droppedEdges: Edge[]; resources: string[]};
	find: {matches: {name: string}[]};
	why: {direction: string; path: Hop[]; directPath: Hop[] | null; reversePath: Hop[] | null};
	history: {
		events: {
			event: string;
			step: string | null;
			line: number;
			inferred: boolean;
			reason?: string;
			edges?: Changes<Edge>;
		}[];
	};
	diff: {
		nodes: Changes<string>;
		edges: Changes<Edge>;
		outcomes: {address: string; before: string; after: string}[];
		slower: {address: string}[];
	};
	timeline: {
		walk: {kind: string; ms: number};
		boundBy: string | null;
		estimatedUnlimitedMs: number | null;
		phases: {name: string; ms: number}[];
		nodes: {name: string; startMs: number; queuedMs: number; workMs: number; open: boolean; parent: string | null}[];
		criticalPath: string[];
	};
	calls: {
		rpc: {operation: string; ms: number | null}[];
		http: {
			method: string;
			url: string;
			operation: string | null;
			status: number | null;
			line: number;
			attempt: number;
			inferredResource: string | null;
		}[];
	};
};

export function json<Name extends keyof Documents>(command: Name, ...args: string[]): Documents[Name] {
	return JSON.parse(text(command, ...args, '--json'));
}
