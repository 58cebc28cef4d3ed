import {Bytes} from '../../log/bytes.ts';
import type {Entry} from '../../log/entry.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Run} from '../../store/facts/run.ts';
import {newWalk, Visit, type Walk} from '../../store/facts/walks.ts';
import type {Node, NodeTable} from '../../store/node.ts';
import {isApplying, kindNamed, type WalkKind} from '../../terraform/graph-kinds.ts';
import type {Builds} from '../builds/builds.ts';
import type {CrashParser} from '../console/crashes.ts';
import type {Context} from '../context.ts';
import {quotedStrings} from '../go-text.ts';
import {type RuleSets, type Rules, restOf} from '../rules.ts';
import type {ErrorParser} from './errors.ts';
import {OpenVisits} from './open-visits.ts';
import {type VertexEvent, VertexLine} from './vertex-events.ts';
import {endStage, WorkParser} from './work.ts';

/** How the Go types end of the nodes that do an instance's own work. */
const instanceTypes = ['Instance)', 'Object)', 'Orphan)'].map(Bytes.of);

function endsWithInstanceType(entry: Entry): boolean {
	return instanceTypes.some(type => entry.endsWith(type));
}

/** A line is stamped before it is written, so on a busy machine stamps can be a little out of order. */
const leastClockStep = 2000;

/** Follows walks and the visits in them. */
export class WalkParser {
	readonly work: WorkParser;
	readonly #open: OpenVisits;
	readonly #context: Context;
	readonly #nodes: NodeTable;
	readonly #builds: Builds;
	readonly #crashes: CrashParser;
	readonly #errors: ErrorParser;
	readonly #abandoned: ReadonlyMap<Node, Run>;
	readonly #vertex = new VertexLine();
	#walk: Walk | undefined;
	#latestTime: number | undefined;

	/** `abandoned` holds the visits that earlier runs in the file left open. */
	constructor(
		context: Context,
		builds: Builds,
		errors: ErrorParser,
		crashes: CrashParser,
		abandoned: ReadonlyMap<Node, Run>,
	) {
		this.#context = context;
		this.#nodes = context.store.nodes;
		this.#builds = builds;
		this.#errors = errors;
		this.#crashes = crashes;
		this.#abandoned = abandoned;
		this.#open = new OpenVisits(this.#nodes);
		this.work = new WorkParser(context, this.#open);
	}

	get current(): Walk | undefined {
		return this.#walk;
	}

	/** The innermost open visit of each name. */
	get open(): Visit[] {
		return this.#open.all;
	}

	get isExpanding(): boolean {
		return this.#open.isAnyExpanding;
	}

	rules(): RuleSets {
		const skip = (entry: Entry, rest: number) => this.#onSkip(entry, rest);
		const rules: Rules = {
			'Starting graph walk: walk': (entry, rest) => this.#start(kindNamed(restOf(entry, rest)), entry, true),
			'vertex "': (entry, rest) => this.#onVertex(entry, rest),
			'dag/walk: upstream of "': skip,
			'dag/walk: upstream errored, not walking "': skip,
			'dag/walk: vertex "': (entry, rest) => this.#onWaiting(entry, rest),
			'Starting apply for ': (entry, rest) => this.#onApply(restOf(entry, rest), entry),
			'State storage ': entry => {
				if (this.#walk && entry.content.endsWith(' declined to persist a state snapshot')) this.#walk.stateUpdates++;
			},
		};
		return [rules, this.work.rules()];
	}

	/** The console reports on an instance. */
	noteProgress(address: string, line: number, isDone: boolean): void {
		this.work.noteProgress(address, line);
		const apply = isDone ? this.#applyOf(address) : undefined;
		if (apply) apply.doneLine = line;
	}

	/** The current walk. A log that lacks its start gets one here. */
	walkAt(entry: Entry): Walk {
		return this.#walk ?? this.#start('graph', entry, false);
	}

	visit(node: Node, entry: Entry): Visit {
		const walk = this.walkAt(entry);
		const visit = new Visit(node, entry.line, this.#momentIn(walk, entry).time);
		walk.visits.push(visit);
		return visit;
	}

	/** For a visit whose end will be logged. */
	openVisit(visit: Visit, entry: Entry): void {
		this.walkAt(entry).logsEnds = true;
		this.#open.open(visit);
	}

	closeVisit(node: Node, entry: Entry): void {
		const visit = this.#open.at(node);
		if (visit) {
			const end = this.#momentIn(this.walkAt(entry), entry);
			endStage(visit, end);
			this.#open.close(visit, end);
			return;
		}
		this.#walk?.waits?.delete(node);
		if (this.#abandoned.has(node)) this.#context.run.mixedAt ??= entry.line;
	}

	#start(kind: WalkKind, entry: Entry, isAnnounced: boolean): Walk {
		const {run} = this.#context;
		const walk = newWalk(kind, this.#context.momentOf(entry));
		this.#momentIn(walk, entry);
		if (!isAnnounced) walk.waits = new Map();
		walk.build = this.#builds.startWalk(walk, isAnnounced);
		if (this.#isAnothers(walk)) run.mixedAt ??= entry.line;
		run.walks.push(walk);
		this.#open.startWalk();
		this.#context.isInShadowWalk = false;
		this.#walk = walk;
		return walk;
	}

	/** A plan never applies, and an apply does so once; any other such walk is of a process that shares the file. */
	#isAnothers({kind}: Walk): boolean {
		const {command, walks} = this.#context.run;
		if (!isApplying(kind)) return false;
		if (command === 'plan') return true;
		return (command === 'apply' || command === 'destroy') && walks.some(walk => walk.kind === kind);
	}

	/** Reads a line's time, and notes a clock that was set back since the last one. */
	#momentIn(walk: Walk, entry: Entry): Moment {
		const at = this.#context.momentOf(entry);
		const milliseconds = (this.#latestTime ?? this.#context.run.start.time) - at.time;
		if (milliseconds >= leastClockStep) walk.clockSteps.push({line: at.line, milliseconds});
		this.#latestTime = at.time;
		return at;
	}

	#onVertex(entry: Entry, nameStart: number): void {
		const vertex = this.#vertex;
		const event = vertex.read(entry, nameStart);
		if (event === undefined) return;
		if (event === 'panic') this.#crashes.onVertexPanic(vertex.name(entry), entry.line);
		else if (event !== 'error' && vertex.isRoot(entry)) this.walkAt(entry).lastRootLine = entry.line;
		else this.#onEvent(event, vertex.node(entry, this.#nodes), entry);
	}

	#onEvent(event: Exclude<VertexEvent, 'panic'>, node: Node, entry: Entry): void {
		if (event === 'start') {
			const visit = this.visit(node, entry);
			visit.isInstance = endsWithInstanceType(entry);
			this.openVisit(visit, entry);
		} else if (event === 'end') {
			this.closeVisit(node, entry);
		} else if (event === 'expand') {
			const visit = this.#open.at(node);
			if (visit) this.#open.expand(visit, entry.line);
		} else if (event === 'failed child') {
			const visit = this.#open.at(node);
			if (visit) visit.hasFailedChild = true;
			this.#errors.hint(node, entry, restOf(entry, this.#vertex.rest).replace(/^: /, ''));
		} else if (!this.#open.at(node)?.hasFailedChild) {
			const apply = this.#applyOf(node.address.instance);
			if (apply) apply.failure ??= this.#context.momentOf(entry);
			this.#errors.onVertexError(node, entry, this.#vertex.rest);
		}
	}

	#onSkip(entry: Entry, nameStart: number): void {
		const [name] = namesFrom(entry, nameStart);
		if (!name || this.#context.isInShadowWalk) return;
		this.walkAt(entry).skips.push({node: this.#nodes.intern(name), line: entry.line});
	}

	#onWaiting(entry: Entry, nameStart: number): void {
		const {waits} = this.walkAt(entry);
		if (!waits) return;
		const [waiter, awaited] = namesFrom(entry, nameStart).map(name => this.#nodes.intern(name));
		if (waiter && awaited) waits.set(waiter, {line: entry.line, time: this.#context.timeOf(entry), on: awaited});
	}

	#onApply(address: string, entry: Entry): void {
		if (this.work.noteApply(address, entry)) return;
		const walk = this.walkAt(entry);
		if (walk.visits.length === 0) walk.applies.set(this.#nodes.intern(address), this.#momentIn(walk, entry));
	}

	#applyOf(address: string) {
		const node = this.#nodes.find(address);
		return node && this.#walk?.applies.get(node);
	}
}

/** The quoted names of a line, given where the first starts, just inside its quote. */
function namesFrom(entry: Entry, nameStart: number): string[] {
	return quotedStrings(restOf(entry, nameStart - 1));
}
