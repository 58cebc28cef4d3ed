import {Bytes} from '../../log/bytes.ts';
import type {Entry} from '../../log/entry.ts';
import {closingQuote} from '../../log/quotes.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import {Visit, type Walk} from '../../store/facts/walks.ts';
import type {Node} from '../../store/node.ts';
import {kindNamed, type WalkKind} from '../../terraform/graph-kinds.ts';
import type {Builds} from '../builds/builds.ts';
import type {CrashParser} from '../console/crashes.ts';
import type {Context} from '../context.ts';
import {quotedStrings, unquote} from '../go-text.ts';
import {type Rules, restOf} from '../rules.ts';
import type {ErrorParser} from './errors.ts';

/** Lines that a resource writes only while it holds a parallelism slot, and that end in its address. */
const slotLines = [
	'readResourceInstanceState: reading state for ',
	'ReadResourceInstanceState: reading state for ',
	'EvalReadState: reading state for ',
	'Resolving provider key for ',
];
const workSuffixes = ['', ' (destroy)', ' (orphan)'];
const root = Bytes.of('root"');
const instanceTypes = ['Instance)', 'Object)', 'Orphan)'].map(Bytes.of);
const panicked = Bytes.of('" panicked');
const failed = Bytes.of('" error: ');

/** Follows walks and the visits in them. */
export class WalkParser {
	/** The innermost open visit of each name. */
	readonly open = new Map<Node, Visit>();
	readonly #context: Context;
	readonly #builds: Builds;
	readonly #crashes: CrashParser;
	readonly #errors: ErrorParser;
	readonly #abandoned: ReadonlyMap<Node, Run>;
	#walk: Walk | undefined;
	#expanding = 0;

	/** `abandoned` holds the visits that earlier runs in the file left open. */
	constructor(
		context: Context,
		builds: Builds,
		errors: ErrorParser,
		crashes: CrashParser,
		abandoned: ReadonlyMap<Node, Run>,
	) {
		this.#context = context;
		this.#builds = builds;
		this.#errors = errors;
		this.#crashes = crashes;
		this.#abandoned = abandoned;
	}

	get current(): Walk | undefined {
		return this.#walk;
	}

	get isExpanding(): boolean {
		return this.#expanding > 0;
	}

	rules(): Rules {
		const working = (entry: Entry, rest: number) => this.noteWork(restOf(entry, rest), entry);
		const readsPlan = (entry: Entry, rest: number) =>
			this.noteWork(restOf(entry, rest).replace(/^\w+ change from plan for /, ''), entry);
		const skip = (entry: Entry, rest: number) => {
			const [name] = quotedStrings(restOf(entry, rest - 1));
			if (name && !this.#context.isInShadowWalk)
				this.walkAt(entry).skips.push({node: this.#intern(name), line: entry.line});
		};
		return {
			...Object.fromEntries(slotLines.map(prefix => [prefix, working])),
			'Starting graph walk: walk': (entry, rest) =>
				this.#start(kindNamed(restOf(entry, rest)), this.#context.momentOf(entry), true),
			'vertex "': (entry, rest) => this.#onVertex(entry, rest),
			'dag/walk: upstream of "': skip,
			'dag/walk: upstream errored, not walking "': skip,
			'dag/walk: vertex "': (entry, rest) => this.#onWaiting(entry, rest),
			'readDiff: Read ': readsPlan,
			'EvalReadDiff: Read ': readsPlan,
			'Validating config for "': (entry, rest) => this.noteWork(unquote(restOf(entry, rest).slice(0, -1)), entry),
			'State storage ': entry => {
				if (this.#walk && entry.content.endsWith(' declined to persist a state snapshot')) this.#walk.stateUpdates++;
			},
			'Starting apply for ': (entry, rest) => this.#onApply(restOf(entry, rest), entry),
			'applyProvisioners: provisioning ': (entry, rest) =>
				this.noteWork(restOf(entry, rest).replace(/ with "[\w-]+"$/, ''), entry),
		};
	}

	/** A line shows that the instance is at work. */
	noteWork(address: string, entry: Entry): Visit | undefined {
		const visit = this.#openVisitOf(address);
		if (!visit) return undefined;
		visit.work ??= this.#context.momentOf(entry);
		this.#sight(visit, entry.line);
		return visit;
	}

	/** The console reports on an instance. */
	noteProgress(address: string, line: number, isDone: boolean): void {
		const visit = this.#openVisitOf(address);
		const node = this.#context.store.nodes.find(address);
		const apply = node && this.#walk?.applies.get(node);
		if (visit) this.#sight(visit, line);
		if (apply && isDone) apply.doneLine = line;
	}

	/** What a node logs after a stop is the stop's doing, not what it was stuck on. */
	#sight(visit: Visit, line: number): void {
		if (!this.#context.run.stop) visit.lastLine = line;
	}

	#openVisitOf(address: string): Visit | undefined {
		const {nodes} = this.#context.store;
		for (const suffix of workSuffixes) {
			const node = this.open.size > 0 ? nodes.find(address + suffix) : undefined;
			const visit = node && this.open.get(node);
			if (visit && visit.expandLine === 0) return visit;
		}
		return undefined;
	}

	#intern(name: string): Node {
		return this.#context.store.nodes.intern(name);
	}

	#start(kind: WalkKind, at: Moment, isAnnounced: boolean): Walk {
		const waits = isAnnounced ? undefined : new Map();
		const walk: Walk = {
			kind,
			...at,
			build: undefined,
			visits: [],
			lastRootLine: 0,
			skips: [],
			logsEnds: false,
			applies: new Map(),
			stateUpdates: 0,
			waits,
		};
		walk.build = this.#builds.startWalk(walk, isAnnounced);
		if (this.#isAnothers(walk)) this.#context.run.mixedAt ??= at.line;
		this.#context.run.walks.push(walk);
		this.#expanding = 0;
		this.#context.isInShadowWalk = false;
		this.#walk = walk;
		return walk;
	}

	/** A plan never applies, and an apply does so once; any other such walk is of a process that shares the file. */
	#isAnothers({kind}: Walk): boolean {
		const {command, walks} = this.#context.run;
		if (kind !== 'apply' && kind !== 'destroy') return false;
		return (
			command === 'plan' || ((command === 'apply' || command === 'destroy') && walks.some(walk => walk.kind === kind))
		);
	}

	walkAt(entry: Entry): Walk {
		return this.#walk ?? this.#start('graph', this.#context.momentOf(entry), false);
	}

	#onVertex(entry: Entry, nameStart: number): void {
		const {bytes, end} = entry;
		const quote = closingQuote(bytes, nameStart - 1, end);
		if (quote === -1 || quote + 4 >= end) return;
		const event = quote + 3;
		const initial = bytes.charAt(quote + 1) === ':' ? bytes.charAt(event) : '';
		// "belongs to", "does not belong to", "entering", "evaluating" and "dynamic subgraph completed" tell nothing new.
		if (initial === 'b' || (initial === 'e' && bytes.charAt(event + 1) !== 'x')) return;
		if (initial === 'd' && (bytes.charAt(event + 1) !== 'y' || bytes.charAt(event + 17) !== 'e')) return;
		if (initial !== '' && bytes.has(nameStart, root)) {
			this.walkAt(entry).lastRootLine = entry.line;
		} else if (initial === 's') {
			const visit = this.visit(this.#quotedNode(entry, nameStart, quote), entry);
			for (const type of instanceTypes) visit.isInstance ||= entry.endsWith(type);
			this.#walk!.logsEnds = true;
			this.openVisit(visit);
		} else if (initial === 'v') {
			this.closeVisit(this.#quotedNode(entry, nameStart, quote), entry);
		} else if (initial === 'e') {
			const visit = this.open.get(this.#quotedNode(entry, nameStart, quote));
			if (visit?.expandLine === 0) this.#expanding++;
			if (visit) visit.expandLine = entry.line;
		} else if (initial === 'd') {
			const node = this.#quotedNode(entry, nameStart, quote);
			const visit = this.open.get(node);
			if (visit) visit.hasFailedChild = true;
			this.#errors.hint(node, entry, restOf(entry, event).replace(/^dynamic subgraph encountered errors(?:: )?/, ''));
		} else if (bytes.has(quote, panicked)) {
			this.#crashes.onVertexPanic(unquote(bytes.text(nameStart, quote)), entry.line);
		} else if (bytes.has(quote, failed)) {
			const node = this.#quotedNode(entry, nameStart, quote);
			if (!this.open.get(node)?.hasFailedChild) this.#errors.onVertexError(node, entry, quote + 9);
		}
	}

	#quotedNode({bytes}: Entry, start: number, end: number): Node {
		const {nodes} = this.#context.store;
		// Only a quoted key holds escapes.
		return bytes.indexOf('"', start) < end
			? nodes.intern(unquote(bytes.text(start, end)))
			: nodes.internAt(bytes, start, end);
	}

	visit(node: Node, entry: Entry): Visit {
		const visit = new Visit(node, entry.line, this.#context.timeOf(entry));
		this.walkAt(entry).visits.push(visit);
		return visit;
	}

	openVisit(visit: Visit): void {
		visit.endLine = 0;
		visit.outer = this.open.get(visit.node);
		this.open.set(visit.node, visit);
	}

	closeVisit(node: Node, entry: Entry): void {
		const visit = this.open.get(node);
		if (!visit) {
			this.#walk?.waits?.delete(node);
			if (this.#abandoned.has(node)) this.#context.run.mixedAt ??= entry.line;
			return;
		}
		visit.endLine = entry.line;
		visit.endTime = this.#context.timeOf(entry);
		if (visit.expandLine > 0) this.#expanding = Math.max(0, this.#expanding - 1);
		if (visit.outer) this.open.set(node, visit.outer);
		else this.open.delete(node);
		visit.outer = undefined;
	}

	#onWaiting(entry: Entry, rest: number): void {
		const {waits} = this.walkAt(entry);
		const [waiter, on] = waits ? quotedStrings(restOf(entry, rest - 1)) : [];
		if (waiter && on) waits!.set(this.#intern(waiter), {...this.#context.momentOf(entry), on: this.#intern(on)});
	}

	#onApply(address: string, entry: Entry): void {
		if (this.noteWork(address, entry)) return;
		const walk = this.walkAt(entry);
		if (walk.visits.length === 0) walk.applies.set(this.#intern(address), this.#context.momentOf(entry));
	}
}
