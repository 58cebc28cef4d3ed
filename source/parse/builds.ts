import type {Entry} from '../log/entry.ts';
import type {Dump} from '../store/dump.ts';
import type {Build, Moment, Removal, Step, Walk} from '../store/facts.ts';
import {detached} from '../store/node.ts';
import type {Context} from './context.ts';
import type {DumpReader, DumpStyle} from './dumps.ts';
import {quotedStrings} from './go-text.ts';
import {notePrefixes} from './notes.ts';
import {type Rules, restOf} from './rules.ts';
import {newStep, SubBuilds} from './sub-builds.ts';

const wrapperStep = 'graphTransformerMulti';
const opensTopLevel = /^(?:Config|Diff|State)Transformer(?:Old)?$/;

/** Terraform's name for a kind of graph or walk, such as `PlanDestroy`, in ours. */
export function kindNamed(name: string): string {
	const kind = detached(
		name
			.replace(/(?<=.)[A-Z]/g, '-$&')
			.toLowerCase()
			.slice(0, 30),
	);
	return kind === 'init' ? 'modules' : kind;
}

/** Finds where builds begin and end, and gives each its steps and dumps. */
export class BuildParser {
	readonly #context: Context;
	readonly #dumps: DumpReader;
	readonly #subs: SubBuilds;
	readonly #stepNames = new Map<string, string>();
	readonly #isExpanding: () => boolean;
	#top: Build | undefined;
	#locatingBuild: Build | undefined;
	#isAnnounced = false;
	/** The unwalked top-level build, then the builds nested in its steps. */
	#stack: Build[] = [];

	constructor(context: Context, dumps: DumpReader, isExpanding: () => boolean) {
		this.#context = context;
		this.#dumps = dumps;
		this.#isExpanding = isExpanding;
		this.#subs = new SubBuilds(context.store.dumpLines, (kind, at) => this.#create(kind, at, this.#top ?? this.#openUnseen(at)));
	}

	rules(): Rules {
		const announce = (kindOf: (rest: string) => string) => (entry: Entry, rest: number) =>
			this.#announce(kindOf(restOf(entry, rest)), entry);
		const note = (entry: Entry) => this.#note(entry);
		const removal = (reason: Removal['reason'], nameIn: (rest: string) => string | undefined) => (entry: Entry, rest: number) => {
			const name = nameIn(restOf(entry, rest));
			const build = this.#stack.at(-1) ?? this.#top;
			if (name && build) this.#context.run.removals.push({node: this.#context.store.nodes.intern(name), line: entry.line, build, reason});
		};
		return {
			...Object.fromEntries(notePrefixes.map(prefix => [prefix, note])),
			'AttachResourceConfigTransformer: attaching to "': entry => {
				this.#locatingBuild ??= this.#top;
				if (this.#locatingBuild === this.#top) this.#context.run.locationLines.push(entry.line);
			},
			'terraform: building graph: GraphType': announce(kindNamed),
			'Building and walking ': announce(rest =>
				rest.startsWith('plan graph for Destroy') ? 'plan-destroy' : kindNamed(rest.split(' ')[0]!),
			),
			'building graph for walk': announce(kindNamed),
			'building graph for terraform ': announce(rest => (rest === 'dependencies' ? 'modules' : kindNamed(rest))),
			'building apply graph to check for errors': announce(() => 'apply-check'),
			'Executing graph transform ': (entry, rest) => this.#begin(this.#stepName(entry, rest, entry.end), this.#context.momentOf(entry)),
			'Completed graph transform ': (entry, rest) => this.#onCompleted(entry, rest, false),
			'(graphTransformerMulti) Executing graph transform ': (entry, rest) =>
				this.#begin(this.#stepName(entry, rest, entry.end), this.#context.momentOf(entry), true),
			'(graphTransformerMulti) Completed graph transform ': (entry, rest) => this.#onCompleted(entry, rest, true),
			'Completed graph transform:': entry => this.#readDump(entry, 'ruled', (at, dump) => this.#completeWhole(at, dump)),
			'Graph after step ': (entry, rest) => {
				const name = this.#stepName(entry, rest, entry.end - 1);
				this.#readDump(entry, 'plain', (at, dump) => this.#complete(name, at, dump, false));
			},
			'Graph validation failed. Graph:': entry => this.#readDump(entry, 'refused', (at, dump) => this.#refuse(at, dump)),
			'Removing "': removal('target', rest => (rest.endsWith('filtered by targeting.') ? quotedStrings(`"${rest}`)[0] : undefined)),
			'Not including "': removal('excluded', rest => quotedStrings(`"${rest}`)[0]),
			'pruning unused ': removal('unused', rest => rest.replace(/^provider (?=provider|module)/, '')),
			'pruneUnusedNodesTransformer: removing ': removal('unused', rest => rest),
			'pruneUnusedNodes: ': removal('unused', rest =>
				rest.endsWith(', removing') ? rest.slice(0, rest.lastIndexOf(' is no longer')) : undefined,
			),
		};
	}

	/** The build that a walk runs. A walk that the log does not announce takes only a build that looks whole. */
	startWalk(walk: Walk, isAnnounced: boolean): Build | undefined {
		const build = this.#stack[0];
		this.#stack = [];
		this.#subs.reset();
		if (!build) return undefined;
		if (!isAnnounced && !build.isFinished && !this.#isAnnounced) {
			build.kind = 'expand';
			build.parent = this.#openUnseen(build);
			return undefined;
		}
		if (build.kind === 'graph') build.kind = walk.kind;
		if (!build.isFinished) build.endTime = walk.time;
		build.isFinished = true;
		build.walk = walk;
		return build;
	}

	#create(kind: string, {line, time}: Moment, parent: Build | undefined): Build {
		const {store, run} = this.#context;
		const id = ++store.buildCount;
		const build = {id, run, kind, line, time, parent, steps: [], isFinished: false, endTime: time, walk: undefined, noteLines: undefined};
		run.builds.push(build);
		return build;
	}

	#openTop(kind: string, at: Moment, isAnnounced: boolean): Build {
		const previous = this.#stack[0];
		if (previous?.steps[0]?.result === 'inferred') previous.isFinished = true;
		this.#top = this.#create(kind, at, undefined);
		this.#stack = [this.#top];
		this.#isAnnounced = isAnnounced;
		return this.#top;
	}

	/** Stands for a build from before the start of the log, whose sub-graphs are in it. */
	#openUnseen(at: Moment): Build {
		this.#top = this.#create('graph', at, undefined);
		return this.#top;
	}

	#announce(kind: string, entry: Entry): void {
		const at = this.#context.momentOf(entry);
		const [open] = this.#stack;
		if (kind === 'modules' && !open && this.#top?.kind === 'modules' && this.#isExpanding()) this.#subs.open(kind, at);
		// From 1.3 a build is announced twice.
		else if (!open || open.steps.length > 0 || !entry.content.startsWith('building graph for walk')) this.#openTop(kind, at, true);
	}

	#stepName(entry: Entry, start: number, end: number): string {
		const type = entry.text.slice(start, end);
		let name = this.#stepNames.get(type);
		if (name === undefined) {
			name = detached(type.slice(type.lastIndexOf('.') + 1).slice(0, 100));
			this.#stepNames.set(detached(type), name);
		}
		return name;
	}

	/** The build that a step belongs to, or undefined for one of the sub-graph builds of a walk. */
	#buildFor(name: string, at: Moment): Build | undefined {
		const build = this.#stack.at(-1);
		if (name === 'ResourceCountTransformer') {
			this.#stack = [];
			return undefined;
		}
		if (!build) return this.#top && !opensTopLevel.test(name) ? undefined : this.#openTop('graph', at, false);
		// Terraform 0.6 adds the root after the reduction.
		if (build.isFinished && name !== 'RootTransformer') return this.#openTop('graph', at, false);
		const repeatsConfig =
			name.startsWith('ConfigTransformer') && !this.#isAnnounced && build.steps.length > 1 && build.steps[0]!.name === name;
		if (!repeatsConfig && name !== 'FlatConfigTransformer') return build;
		this.#stack.push(this.#create(repeatsConfig ? 'module' : 'references', at, build));
		return this.#stack.at(-1);
	}

	#begin(name: string, at: Moment, isNested = false): Step | undefined {
		const build = this.#buildFor(name, at);
		if (!build) {
			this.#subs.begin(name, at);
			return undefined;
		}
		const step = {...newStep(name, at, build), isNested};
		// A wrapper reports after the steps inside it, so it stays behind them.
		const last = build.steps.at(-1);
		const isBeforeWrapper = isNested && last?.name === wrapperStep && last.result === 'silent';
		build.steps.splice(build.steps.length - Number(isBeforeWrapper), 0, step);
		build.endTime = at.time;
		return step;
	}

	#onCompleted(entry: Entry, rest: number, isNested: boolean): void {
		const last = entry.text.charCodeAt(entry.end - 1);
		const nameEnd = entry.text.indexOf(' ', rest);
		if (nameEnd === -1 || nameEnd >= entry.end) return;
		const name = this.#stepName(entry, rest, nameEnd);
		if (last === 41) this.#complete(name, this.#context.momentOf(entry), undefined, isNested);
		else if (last === 58) this.#readDump(entry, 'ruled', (at, dump) => this.#complete(name, at, dump, isNested));
	}

	#readDump(entry: Entry, style: DumpStyle, take: (at: Moment, dump: Dump) => void): void {
		const at = this.#context.momentOf(entry);
		this.#context.body = this.#dumps.open(entry.line, style, dump => {
			if (dump.hasIndentation) this.#context.run.hasIndentedDumps = true;
			take(at, dump);
		});
	}

	#complete(name: string, at: Moment, dump: Dump | undefined, isNested: boolean): void {
		if (name === 'CBDEdgeTransformer' && this.#stack.at(-1)?.kind === 'references') this.#stack.pop()!.isFinished = true;
		const begun = this.#stack.at(-1)?.steps.findLast(step => step.name === name && step.result === 'silent');
		const step =
			begun ?? (this.#stack.length > 0 || !this.#top || opensTopLevel.test(name) ? this.#beginAtTop(name, at, isNested) : undefined);
		if (!step) {
			this.#subs.complete(name, at, dump);
			return;
		}
		const {build} = step;
		const startsUnseen = !this.#context.run.version && !this.#isAnnounced && !build.steps.some(other => other.dump);
		step.dump = dump;
		if (dump || !startsUnseen) step.result = dump ? 'changed' : 'unchanged';
		build.endTime = at.time;
		if (name === 'DestroyEdgeTransformer') this.#splitOffScratchGraph(step);
		if (name === 'TransitiveReductionTransformer' && !build.parent) build.isFinished = true;
		if (name === 'RootTransformer' && build.kind === 'module') this.#stack.pop()!.isFinished = true;
	}

	/** In 0.11 and 0.12, DestroyEdge works out its order on a graph of its own, whose provider steps are logged like the build's. */
	#splitOffScratchGraph(destroyEdge: Step): void {
		const {build} = destroyEdge;
		const others = build.steps.filter(step => step !== destroyEdge);
		const first = others.findLastIndex(step => step.name === 'ProviderConfigTransformer');
		const steps = first === -1 ? [] : others.slice(first);
		if (steps.length === 0 || !steps.every(step => step.name.includes('Provider'))) return;
		const scratch = Object.assign(this.#create('references', steps[0]!, build), {steps, isFinished: true});
		for (const step of steps) step.build = scratch;
		build.steps = [...others.slice(0, first), destroyEdge];
	}

	#beginAtTop(name: string, at: Moment, isNested: boolean): Step | undefined {
		return name === 'ResourceCountTransformer' ? void this.#buildFor(name, at) : this.#begin(name, at, isNested);
	}

	#completeWhole(at: Moment, dump: Dump): void {
		const build = this.#stack.at(-1) ?? (this.#top ? undefined : this.#openTop('graph', at, false));
		if (!build) {
			this.#subs.completeWhole(at, dump);
			return;
		}
		if (build.steps.at(-1)?.result !== 'silent') build.steps.push(newStep('Final', at, build));
		Object.assign(build.steps.at(-1)!, {dump, result: 'changed'});
		build.isFinished = build.steps.at(-1)!.name !== 'RootTransformer';
		build.endTime = at.time;
	}

	#refuse(at: Moment, dump: Dump): void {
		const build = this.#stack.at(-1) ?? (this.#top ? this.#create('expand', at, this.#top) : this.#openTop('graph', at, false));
		build.steps.push({...newStep('Validation', at, build), dump, result: 'changed'});
		build.isFinished = true;
	}

	#note(entry: Entry): void {
		const build =
			this.#stack.at(-1) ??
			(this.#top || this.#context.run.walks.length > 0 ? undefined : this.#openTop('graph', this.#context.momentOf(entry), false));
		if (!build) return;
		build.noteLines ??= [];
		build.noteLines.push(entry.line);
		// Below trace level these lines are all that a build leaves.
		if (build.steps.length === 0 && entry.content.startsWith('ReferenceTransformer')) {
			build.steps.push({...newStep('ReferenceTransformer', this.#context.momentOf(entry), build), result: 'inferred'});
		}
	}
}
