import {type Entry, Level} from '../../log/entry.ts';
import type {NodeError} from '../../store/facts/errors.ts';
import type {Node} from '../../store/node.ts';
import {fromOldId, withoutKeys} from '../../terraform/address.ts';
import {type Context, kept} from '../context.ts';
import {meaningsOf} from '../errors/meanings.ts';
import {type Rules, restOf} from '../rules.ts';

/** An error of Terraform 0.13 or older on its way out through the evaluation steps around it. */
type Rising = {error: NodeError | undefined; module: string | undefined; head: string; hasLeftSequence: boolean};

const evalError = /^(?:(\S{1,1000}): )?eval: \S*?\.(\w+), (non-fatal )?err: /;
const enclosingStep = /^Eval(?:Sequence|OpFilter|If)$/;
const errorCount = /^(?:\d+ (?:error|problem)(?:\(s\)|s)?(?: occurred)?:\s*[*-] )+/;
const mostRising = 64;

/** Ties core's error lines to nodes. */
export class ErrorParser {
	readonly #context: Context;
	readonly #rising: Rising[] = [];

	constructor(context: Context) {
		this.#context = context;
	}

	rules(): Rules {
		const hint = (tail: RegExp, message: string) => (entry: Entry, rest: number) => {
			const text = restOf(entry, rest);
			const node = this.#context.store.nodes.find(text.slice(0, Math.max(0, text.search(tail))));
			if (node) this.hint(node, entry, message);
		};
		return {
			'Errors while provisioning ': hint(/ with "[\w-]+", so aborting$/, 'a provisioner failed'),
			'maybeTainted: ': hint(/ encountered an error during creation/, 'its creation failed'),
			'EvalMaybeTainted: ': hint(/ encountered an error during creation/, 'its creation failed'),
		};
	}

	hint(node: Node, entry: Entry, message: string): void {
		this.#add(entry, kept(message), node, 'hint');
	}

	onVertexError(node: Node, entry: Entry, messageStart: number): void {
		this.#add(entry, kept(restOf(entry, messageStart)), node, 'error');
	}

	/** Reads a warning or error record that no rule took. */
	onSeriousRecord(entry: Entry): void {
		const match = this.#context.isInShadowWalk ? null : evalError.exec(entry.content);
		if (!match) return;
		const [lead, path, step, nonFatal] = match;
		const head = match.input.slice(lead.length);
		const module = path === undefined ? undefined : moduleOf(path);
		const isEnclosing = enclosingStep.test(step!);
		const inModule = this.#rising.filter(rising => rising.module === module);
		if (isEnclosing && inModule.length > 0) {
			const same = inModule.filter(rising => rising.head === head);
			const repeated = (same.length > 0 ? same : inModule).find(rising => !rising.hasLeftSequence);
			if (repeated) repeated.hasLeftSequence = true;
			this.#context.collect(entry, '', true, () => {});
			return;
		}
		const rising: Rising = {error: undefined, module, head: kept(head), hasLeftSequence: isEnclosing};
		if (this.#rising.push(rising) > mostRising) this.#rising.shift();
		const {line} = entry;
		const isWarning = nonFatal !== undefined || entry.level < Level.error;
		this.#context.collect(entry, head, true, text => {
			const found = meaningOf(text, isWarning);
			if (found)
				rising.error = this.#add({line}, kept(found.message), this.#leadingNode(found.message, module), found.weight);
		});
	}

	/** The evaluation of a node has ended: an error that has just left its sequence is probably that node's. */
	onEvalEnd(node: Node): void {
		if (this.#rising.length === 0) return;
		const {module, isResource} = node.address;
		let index = this.#rising.findIndex(({error}) => error?.node === node);
		if (index === -1) {
			index = this.#rising.findIndex(
				rising =>
					!rising.error?.node && (rising.module ?? module) === module && (rising.hasLeftSequence || !isResource),
			);
		}
		const error = index === -1 ? undefined : this.#rising.splice(index, 1)[0]!.error;
		if (error && !error.node) Object.assign(error, {node, isInferred: true});
	}

	#leadingNode(message: string, module = ''): Node | undefined {
		const lead = /^(\S{1,1000}?)( \(destroy\))?: /.exec(message);
		if (!lead) return undefined;
		const {nodes} = this.#context.store;
		const id = fromOldId(lead[1]!);
		const address = id.startsWith('module.') || !module ? id : `${module}.${id}`;
		const name = address + (lead[2] ?? '');
		return nodes.find(name) ?? (nodes.find(withoutKeys(address))?.address.isResource ? nodes.intern(name) : undefined);
	}

	#add({line}: {line: number}, message: string, node: Node | undefined, weight: NodeError['weight']): NodeError {
		const {run} = this.#context;
		const error = {
			line,
			message,
			meanings: meaningsOf(message),
			node,
			isInferred: false,
			weight,
			walk: run.walks.at(-1),
		};
		run.errors.push(error);
		return error;
	}
}

/** `root.a.b` before 0.12, then `module.a.module.b`. */
function moduleOf(path: string): string {
	if (path === '<root>') return '';
	return /^root(?:\.|$)/.test(path) ? path.slice(4).replaceAll('.', '.module.').slice(1) : withoutKeys(path);
}

/** Undefined for what only looks like an error. */
function meaningOf(text: string, isWarning: boolean): {message: string; weight: NodeError['weight']} | undefined {
	const message = text.trim();
	if (message.startsWith('early exit')) return undefined;
	const errorsAt = message.startsWith('Warnings: [') ? message.indexOf(']. Errors: [') : -1;
	if (errorsAt === -1) return {message: message.replace(errorCount, ''), weight: isWarning ? 'warning' : 'error'};
	const errors = message.slice(errorsAt + 12, Math.max(errorsAt + 12, message.lastIndexOf(']')));
	const warnings = message.slice(11, errorsAt);
	// An error in a whole block starts with its empty attribute path.
	if (errors && !errors.startsWith(']')) return {message: errors.replace(/^: /, ''), weight: 'error'};
	return warnings ? {message: warnings, weight: 'warning'} : undefined;
}
