import type {ConsoleMoment, Operation, Progress} from '../../store/facts/console.ts';
import {fromOldId} from '../../terraform/address.ts';
import type {Context} from '../context.ts';
import {withheld} from '../sharing.ts';

/** Told of each line that shows an instance at work, or done. */
export type OnProgress = (address: string, line: number, isDone: boolean) => void;

/** One line about an instance. */
type Report = {
	address: string;
	deposed: string | undefined;
	step: 'start' | 'still' | 'done' | 'errored';
	operation: Operation | undefined;
	/** The line as far as it holds no value. */
	head: string;
	/** What follows: an id, a time, or a provisioner's output. */
	rest: string;
	isOutput: boolean;
};

const operations = new Map(
	Object.entries<Operation>({
		creating: 'create',
		creation: 'create',
		modifying: 'update',
		modifications: 'update',
		destroying: 'delete',
		destruction: 'delete',
		forgetting: 'forget',
		removing: 'forget',
		removal: 'forget',
		reading: 'read',
		read: 'read',
		refreshing: 'read',
		'refreshing state': 'refresh',
		// `-json` ends both a data source's read and a resource's refresh with "Refresh complete".
		refresh: 'read',
		'preparing import': 'refresh',
		importing: 'import',
		import: 'import',
		opening: 'open',
		open: 'open',
		renewing: 'renew',
		renewal: 'renew',
		renew: 'renew',
		closing: 'close',
		close: 'close',
	}),
);

const longestHead = 2000;
const address = String.raw`[^\s":.]+\.(?:[^\s":]|"(?:[^"\\]|\\.)*")+`;
const subject = new RegExp(String.raw`^(${address})( \(deposed[^)]*\))?(:? \([a-z][a-z-]*\))?:?(?: |$)`);
const underWay = String.raw`(Still )?(\w+ing(?: state| import)?)\.\.\.`;
const ended = String.raw`(\w+) (complete|errored)(?: after [\dhms.]+)?`;
const wording = new RegExp(String.raw`^(?:${underWay}|${ended}|Provisioning with '[\w-]+'\.\.\.)`);
const provisionerEnd = /^Provisioning (?:complete|errored)$/;
const action = new RegExp(String.raw`^Action (started|complete|failed): (${address})(?: \(triggered by [^)]*\))?`);
const actionSteps = {started: 'start', complete: 'done', failed: 'errored'} as const;
const elapsed = /(?:[[(]|, )([\dhms.]+) elapsed[\])]$/;
const spent = / after ([\dhms.]+)$/;
const id = /^ (?:\[\w+=(.*)\]|\(ID: (.*)\))$/;
const millisecondsIn: Record<string, number> = {h: 3_600_000, m: 60_000, s: 1000, ms: 1};

/** Go's form, such as `1m21s`. */
function durationOf(text: string | undefined): number | undefined {
	if (text === undefined) return undefined;
	const parts = [...text.matchAll(/([\d.]+)(ms|[hms])/g)];
	return parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (millisecondsIn[unit] ?? 0), 0);
}

function actionReport(text: string): Report | undefined {
	const [head, word, address] = action.exec(text.slice(0, longestHead)) ?? [];
	if (!head || !address) return undefined;
	const step = actionSteps[word as keyof typeof actionSteps];
	const rest = text.slice(head.length);
	return {address, deposed: undefined, step, operation: 'invoke', head, rest, isOutput: rest !== ''};
}

export function reportOf(text: string): Report | undefined {
	if (text.startsWith('Action ')) return actionReport(text);
	const [lead, name, deposed, provisioner] = subject.exec(text.slice(0, longestHead)) ?? [];
	if (!lead || !name || !lead.includes(':', name.length)) return undefined;
	const said = text.slice(lead.length);
	const address = fromOldId(name);
	if (provisioner) {
		const isOutput = !provisionerEnd.test(said);
		return {address, deposed, step: 'still', operation: undefined, head: isOutput ? lead : text, rest: said, isOutput};
	}
	const [words, still, verb, noun, ending] = wording.exec(said) ?? [];
	const named = verb ?? noun;
	const operation = named === undefined ? undefined : operations.get(named.toLowerCase());
	if (!words || (named && !operation)) return undefined;
	let step: Report['step'] = verb && !still ? 'start' : 'still';
	if (ending) step = ending === 'complete' ? 'done' : 'errored';
	return {address, deposed, step, operation, head: lead + words, rest: said.slice(words.length), isOutput: false};
}

const changing = new Set<Operation | undefined>(['create', 'update', 'delete', 'forget', 'invoke']);

/** Whether only an apply prints it. */
export const changesState = ({operation}: Report) => changing.has(operation);

/** The id in a line that `Progress.idLine` names. */
export function idIn(text: string): string | undefined {
	const [, current, old] = id.exec(reportOf(text)?.rest ?? '') ?? [];
	return current ?? old;
}

/** Follows each instance from "Creating..." to "Creation complete". */
export class ProgressReader {
	readonly #context: Context;
	readonly #onProgress: OnProgress;
	readonly #working = new Map<string, Progress>();

	constructor(context: Context, onProgress: OnProgress) {
		this.#context = context;
		this.#onProgress = onProgress;
	}

	/** Returns what may be shared of the line. */
	read(report: Report, at: ConsoleMoment): string {
		const {address, step, head, rest, isOutput} = report;
		const progress = this.#progressOf(report, at);
		const soFar = step === 'still' && !isOutput ? elapsed.exec(rest)?.[1] : undefined;
		const hasId = step !== 'still' && !isOutput && id.test(rest);
		if (progress) {
			progress.latest = at;
			progress.elapsedMs = durationOf(soFar ?? spent.exec(head)?.[1]) ?? progress.elapsedMs;
			if (hasId) progress.idLine = at.line;
			if (step === 'done' || step === 'errored') progress.state = step;
		}
		this.#context.run.console.lastLine = at.line;
		if (step === 'still' || step === 'done') this.#onProgress(address, at.line, step === 'done');
		if (isOutput) return `${head.trimEnd()} ${withheld}`;
		if (soFar) return `${head} [${soFar} elapsed]`;
		return hasId ? `${head} ${withheld}` : head;
	}

	#progressOf({address, deposed, step, operation}: Report, at: ConsoleMoment): Progress | undefined {
		const key = address + (deposed ?? '');
		const known = step === 'start' ? undefined : this.#working.get(key);
		const progress = known ?? (operation && this.#add(address, operation, deposed !== undefined, at));
		if (!progress) return undefined;
		if (step === 'start') progress.start = at;
		if (step === 'done' || step === 'errored') this.#working.delete(key);
		else this.#working.set(key, progress);
		return progress;
	}

	#add(address: string, operation: Operation, isDeposed: boolean, at: ConsoleMoment): Progress {
		const {store, run} = this.#context;
		const progress: Progress = {
			node: store.nodes.intern(address),
			operation,
			isDeposed,
			start: undefined,
			latest: at,
			state: operation === 'refresh' && !run.console.isJson ? 'unreported' : 'working',
			elapsedMs: undefined,
			idLine: undefined,
		};
		run.console.progress.push(progress);
		return progress;
	}
}
