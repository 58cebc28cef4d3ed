import {type Entry, Level} from '../../log/entry.ts';
import type {Hint, NodeError} from '../../store/facts/errors.ts';
import {LineRole, roleOf} from '../../store/line-marks.ts';
import type {Node} from '../../store/node.ts';
import type {Context} from '../context.ts';
import {keptWhole} from '../errors/diagnostics.ts';
import {EvalErrors} from '../errors/eval-errors.ts';
import {meaningsOf} from '../errors/meanings.ts';
import {addNodeError} from '../errors/node-errors.ts';
import {type Rules, restOf} from '../rules.ts';

const applyErrored = ": apply errored, but we're indicating that via the Error pointer rather than returning it: ";
const mostFurtherLines = 2000;

/** Ties core's error lines to nodes. */
export class ErrorParser {
	readonly #context: Context;
	readonly #evalErrors: EvalErrors;

	constructor(context: Context) {
		this.#context = context;
		this.#evalErrors = new EvalErrors(context);
	}

	rules(): Rules {
		const hint = (tail: RegExp, sign: Hint) => (entry: Entry, rest: number) => {
			const text = restOf(entry, rest);
			const name = text.slice(0, Math.max(0, text.search(tail)));
			if (!name) return;
			const node = this.#context.store.nodes.intern(name);
			addNodeError(this.#context, {line: entry.line, message: '', node, weight: 'hint', sign});
			this.#evalErrors.expect(node);
		};
		const tainted = hint(/ encountered an error during creation/, 'creation');
		return {
			'Errors while provisioning ': hint(/ with "[\w-]+", so aborting$/, 'provisioner'),
			'maybeTainted: ': tainted,
			'EvalMaybeTainted: ': tainted,
			[`…${applyErrored}…`]: (entry, rest) => this.#onApplyError(entry, rest),
		};
	}

	/** A sub-graph's error lists the summary of each instance's. */
	hint(node: Node, entry: Entry, summaries: string): void {
		const message = [...new Set(summaries.split(/,(?! )/))].join('; ');
		addNodeError(this.#context, {line: entry.line, message, node, weight: 'hint', sign: 'sub-graph'});
	}

	onVertexError(node: Node, entry: Entry, messageStart: number): void {
		const message = restOf(entry, messageStart);
		this.#readFurtherLines(addNodeError(this.#context, {line: entry.line, message, node, weight: 'error'}), entry);
	}

	/** Reads a warning or error record that no rule took. */
	onSeriousRecord(entry: Entry): void {
		if (!this.#context.isInShadowWalk) this.#evalErrors.read(entry, entry.level < Level.error);
	}

	/** The evaluation of a node has ended. */
	onEvalEnd(node: Node): void {
		this.#evalErrors.onEnd(node);
	}

	/** In 0.14 this is the only line of a failed change. In 0.12 and 0.13 it names the node of the error that follows. */
	#onApplyError(entry: Entry, rest: number): void {
		const name = entry.bytes.text(entry.start, rest - applyErrored.length);
		const node = this.#context.store.nodes.intern(name);
		const message = restOf(entry, rest);
		this.#readFurtherLines(addNodeError(this.#context, {line: entry.line, message, node, weight: 'hint'}), entry);
		this.#evalErrors.expect(node);
	}

	/** The log does not mark where a record ends, so the error has the lines up to the first that is the console's. */
	#readFurtherLines(error: NodeError, {isJson}: Entry): void {
		const {store, share} = this.#context;
		const further: {line: number; text: string}[] = [];
		const first = error.message;
		this.#context.body = {
			line({line, indented}) {
				if (further.push({line, text: indented}) > mostFurtherLines) further.splice(mostFurtherLines / 2, 1);
				return isJson;
			},
			end() {
				const consoleAt = further.findIndex(({line}) => roleOf(store.marks.get(line)) > LineRole.continuation);
				const own = consoleAt === -1 ? further : further.slice(0, consoleAt);
				if (own.length === 0) return;
				error.message = keptWhole([first, ...own.map(({text}) => text)].join('\n'));
				error.meanings = meaningsOf(error.message);
				if (!share || isJson) return;
				const shared = share.messageLines();
				shared(first);
				for (const {line, text} of own) share.line({line}, shared(text.trimStart()));
			},
		};
	}
}
