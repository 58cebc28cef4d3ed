import type {Entry} from '../../log/entry.ts';
import type {NodeError} from '../../store/facts/errors.ts';
import type {Node} from '../../store/node.ts';
import {fromOldId, twinName, withoutKeys} from '../../terraform/address.ts';
import type {Context} from '../context.ts';
import {addNodeError} from './node-errors.ts';

/** An error on its way out through the evaluation steps around it, each of which logs it again. */
type Rising = {error: NodeError; module: string | undefined; hasLeftSequence: boolean};
type Said = Pick<NodeError, 'message' | 'weight'>;

const evalError = /^(?:(?<path>\S{1,1000}): )?eval: \S*?\.(?<step>\w+), (?<nonFatal>non-fatal )?err: /;
const enclosingStep = /^Eval(?:Sequence|OpFilter|If)$/;
const errorCount = /^(?:\d+ (?:error|problem)(?:\(s\)|s)?(?: occurred)?:\s*[*-] )+/;
const leadingName = /^(?<id>\S{1,1000}?)(?<destroy> \(destroy\))?: /;
const inconsistentName = /(?:When applying changes to|When expanding the plan for) (\S+?),? (?:provider|to include) /;
const validation = /^Warnings: \[(?<warnings>.*?)\]\. Errors: \[(?<errors>.*)\]/s;
const mostRising = 64;

/** Reads the errors of Terraform 0.13 and older, which name an evaluation step and no node. */
export class EvalErrors {
	readonly #context: Context;
	readonly #rising: Rising[] = [];
	/** Nodes that have said they failed, and whose error has yet to be logged. */
	readonly #expected = new Set<Node>();

	constructor(context: Context) {
		this.#context = context;
	}

	expect(node: Node): void {
		this.#expected.add(node);
	}

	read(entry: Entry, isLoggedAsWarning: boolean): void {
		const match = evalError.exec(entry.content);
		if (!match) return;
		const {path, step = '', nonFatal} = match.groups ?? {};
		const {line} = entry;
		const module = path === undefined ? undefined : moduleOf(path);
		this.#context.collect(entry, match.input.slice(match[0].length), true, text => {
			const said = saidIn(text, isLoggedAsWarning || nonFatal !== undefined);
			if (!said) return;
			const isEnclosing = enclosingStep.test(step);
			if (isEnclosing && this.#takeRepeat(said, module)) return;
			const error = addNodeError(this.#context, {line, ...said, node: this.#nodeNamedIn(said.message, module)});
			if (step === 'EvalApplyPost') this.#giveToExpected(error);
			if (this.#rising.push({error, module, hasLeftSequence: isEnclosing}) > mostRising) this.#rising.shift();
		});
	}

	/** An error that has just left its sequence is probably that of the node whose evaluation ends. */
	onEnd(node: Node): void {
		if (this.#rising.length === 0) return;
		const {module, isResource} = node.address;
		const mayBeOwn = (rising: Rising) =>
			!rising.error.node && (rising.module ?? module) === module && (rising.hasLeftSequence || !isResource);
		const isOwn = ({error}: Rising) => error.node?.address.instance === node.address.instance;
		const own = this.#rising.find(isOwn) ?? this.#rising.find(mayBeOwn);
		if (!own) return;
		this.#rising.splice(this.#rising.indexOf(own), 1);
		if (own.error.isInferred || !own.error.node) Object.assign(own.error, {node, isInferred: true});
	}

	/** Returns whether a step inside this one has logged the error already. */
	#takeRepeat({message, weight}: Said, module: string | undefined): boolean {
		const same = this.#rising.filter(rising => rising.module === module && overlap(rising.error.message, message));
		const errors = same.filter(({error}) => error.weight === 'error');
		const fitting = errors.length > 0 && weight === 'error' ? errors : same;
		const repeated = fitting.find(rising => !rising.hasLeftSequence) ?? fitting.at(-1);
		if (!repeated) return false;
		repeated.hasLeftSequence = true;
		if (weight === 'warning' || repeated.error.weight === 'error') return true;
		// "Non-fatal" only means that the step went on. The sequence shows that it was an error after all.
		if (repeated.error.message !== message) return false;
		repeated.error.weight = 'error';
		return true;
	}

	#giveToExpected(error: NodeError): void {
		const {errors} = this.#context.run;
		const waiting = errors
			.slice(-mostRising)
			.filter(({node, weight}) => weight === 'hint' && node && this.#expected.has(node));
		const quoting = waiting.find(({message}) => message !== '' && overlap(message, error.message));
		const node = quoting?.node ?? (this.#expected.size === 1 ? waiting[0]?.node : undefined);
		if (!node) return;
		this.#expected.delete(node);
		if (!error.node) Object.assign(error, {node, isInferred: true});
	}

	#nodeNamedIn(message: string, module = ''): Node | undefined {
		const {nodes} = this.#context.store;
		const inconsistent = inconsistentName.exec(message)?.[1];
		if (inconsistent) return nodes.intern(inconsistent);
		const {id, destroy} = leadingName.exec(message)?.groups ?? {};
		if (id === undefined) return undefined;
		const local = fromOldId(id);
		const address = local.startsWith('module.') || !module ? local : `${module}.${local}`;
		const name = twinName(address, destroy ? 'destroy' : 'plain');
		return nodes.find(name) ?? (nodes.find(withoutKeys(address))?.address.isResource ? nodes.intern(name) : undefined);
	}
}

const firstWords = (text: string) => text.slice(0, 200).replace(/\n.*/s, '');
const overlap = (a: string, b: string) => a.includes(firstWords(b)) || b.includes(firstWords(a));

/** `root.a.b` before 0.12, then `module.a.module.b`. */
function moduleOf(path: string): string {
	if (path === '<root>') return '';
	if (!/^root(?:\.|$)/.test(path)) return withoutKeys(path);
	return path.slice('root'.length).replaceAll('.', '.module.').slice(1);
}

/** Undefined for what only looks like an error. */
function saidIn(text: string, isWarning: boolean): Said | undefined {
	const message = text.trim();
	if (message.startsWith('early exit')) return undefined;
	const {errors, warnings} = validation.exec(message)?.groups ?? {};
	if (errors === undefined) return {message: message.replace(errorCount, ''), weight: isWarning ? 'warning' : 'error'};
	// An error in a whole block starts with its empty attribute path.
	if (errors && !errors.startsWith(']')) return {message: errors.replace(/^: /, ''), weight: 'error'};
	return warnings ? {message: warnings, weight: 'warning'} : undefined;
}
