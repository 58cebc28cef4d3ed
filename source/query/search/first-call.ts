import type {HttpRequest} from '../../store/facts/calls.ts';
import type {Run} from '../../store/facts/run.ts';
import type {Node} from '../../store/node.ts';
import type {Trace} from '../../store/trace.ts';
import {escapeRegExp} from '../../terraform/address.ts';
import {callerOf} from '../calls/callers.ts';
import {LineSelection} from './line-selection.ts';
import {searchPattern} from './pattern.ts';

/** One word with a digit in it, too long to turn up by chance. */
export const looksLikeId = (text: string) => /^(?=.*\d)\S{8,}$/.test(text);

/** An id that is on this many lines before any call has it is a provider's own, such as an RPC's. */
const mostLinesTried = 20;

const covers = ({line, lastLine, answerLine, answerLastLine}: HttpRequest, at: number) =>
	(at >= line && at <= lastLine) || (at >= answerLine && at <= Math.max(answerLine, answerLastLine));

/**
 * Looks through the file for the first call that has an id. A resource is made or read before those that refer to it,
 * so that call is as a rule its owner's. It need not be: the owner may be outside the configuration.
 */
export class FirstCall {
	readonly #trace: Trace;
	readonly #selection: LineSelection;
	#tried = 0;
	#found: {run: Run; request: HttpRequest} | undefined;

	constructor(trace: Trace, id: string) {
		this.#trace = trace;
		this.#selection = new LineSelection(trace, {pattern: searchPattern(escapeRegExp(id.toLowerCase()))});
	}

	get isComplete(): boolean {
		const hasCalls = this.#trace.store.runs.some(({calls}) => calls.requests.length > 0);
		return !hasCalls || this.#found !== undefined || this.#tried === mostLinesTried || this.#selection.isComplete;
	}

	/** Missing too where several resources could have made the call. */
	get found(): {node: Node; request: HttpRequest} | undefined {
		if (!this.#found) return undefined;
		const {run, request} = this.#found;
		const node = callerOf(this.#trace, run, request)?.node;
		return node && {node, request};
	}

	advance(deadline = Number.POSITIVE_INFINITY): void {
		while (!this.isComplete && Date.now() < deadline) {
			// One block at a time, so as to stop at the first call.
			this.#selection.advance(0);
			for (const line of this.#selection.lines.view().subarray(this.#tried, mostLinesTried)) {
				this.#tried++;
				this.#found ??= this.#callOn(line);
			}
		}
	}

	#callOn(line: number) {
		for (const run of this.#trace.store.runs) {
			const request = run.calls.requests.find(each => covers(each, line));
			if (request) return {run, request};
		}
		return undefined;
	}
}
