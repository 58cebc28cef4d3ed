import type {Dump} from '../../store/dump.ts';
import type {Build, Step} from '../../store/facts/builds.ts';
import type {Moment} from '../../store/facts/moment.ts';
import type {Walk} from '../../store/facts/walks.ts';
import type {BuildKind} from '../../terraform/graph-kinds.ts';
import type {Context} from '../context.ts';
import {mostSteps, newStep, opensSubGraph, SubBuilds} from './sub-builds.ts';

const wrapperStep = 'graphTransformerMulti';
const openingSteps = new Set(
	['Config', 'Diff', 'State'].flatMap(name => [`${name}Transformer`, `${name}TransformerOld`]),
);
const deepestNesting = 50;

/** Finds where builds begin and end, which the log does not mark, and gives each its steps and dumps. */
export class Builds {
	readonly #context: Context;
	readonly #subs: SubBuilds;
	readonly #isExpanding: () => boolean;
	#top: Build | undefined;
	#isAnnounced = false;
	/** The unwalked top-level build, then the builds nested in its steps. */
	#stack: Build[] = [];

	constructor(context: Context, isExpanding: () => boolean) {
		this.#context = context;
		this.#isExpanding = isExpanding;
		this.#subs = new SubBuilds(context.store.dumpLines, (kind, at) =>
			this.#create(kind, at, this.#top ?? this.#openUnseen(at)),
		);
	}

	/** The latest top-level build. */
	get top(): Build | undefined {
		return this.#top;
	}

	/** The innermost build under way, unless a walk has begun. */
	get current(): Build | undefined {
		return this.#stack.at(-1);
	}

	/** Opens a build for a log that starts in the middle of one. */
	openFirst(at: Moment): Build | undefined {
		return this.#top || this.#context.run.walks.length > 0 ? undefined : this.#openTop('graph', at, false);
	}

	/** Terraform 0.7 builds a second graph to test it against the real one, which is the one that it walks. */
	setAsideShadow(): void {
		const shadow = this.#stack[0];
		const real = this.#context.run.builds.findLast(build => !build.parent && build !== shadow);
		if (!real || !shadow || real.walk) return;
		shadow.kind = 'shadow';
		this.#top = real;
		this.#stack = [real];
	}

	/** The build that a walk runs. A walk that the log does not announce takes only a build that looks whole. */
	startWalk(walk: Walk, isAnnounced: boolean): Build | undefined {
		const build = this.#stack[0];
		this.#stack = [];
		this.#subs.reset();
		if (!build) return undefined;
		if (!isAnnounced && !build.isFinished && !this.#isAnnounced) {
			if (build.steps[0]?.result === 'inferred') return undefined;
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

	#create(kind: BuildKind, {line, time}: Moment, parent: Build | undefined): Build {
		const {store, run} = this.#context;
		const id = ++store.buildCount;
		const build = {
			id,
			run,
			kind,
			line,
			time,
			parent,
			steps: [],
			isFinished: false,
			endTime: time,
			walk: undefined,
			noteLines: undefined,
		};
		run.builds.push(build);
		return build;
	}

	#openTop(kind: BuildKind, at: Moment, isAnnounced: boolean): Build {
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

	announce(kind: BuildKind, at: Moment): void {
		if (kind === 'modules' && !this.current && this.#top?.kind === 'modules' && this.#isExpanding())
			this.#subs.open(kind, at);
		else this.#openTop(kind, at, true);
	}

	/** The current build, or a new one where a damaged log would make it grow without end. */
	#withRoom(at: Moment): Build | undefined {
		const isFull = (this.current?.steps.length ?? 0) >= mostSteps || this.#stack.length > deepestNesting;
		return isFull ? this.#openTop('graph', at, false) : this.current;
	}

	/** The build that a step belongs to, or undefined for one of the sub-graph builds of a walk. */
	#buildFor(name: string, at: Moment): Build | undefined {
		const build = this.#withRoom(at);
		if (opensSubGraph(name)) {
			this.#stack = [];
			return undefined;
		}
		if (!build) return this.#top && !openingSteps.has(name) ? undefined : this.#openTop('graph', at, false);
		// Terraform 0.6 adds the root after the reduction.
		if (build.isFinished && name !== 'RootTransformer') return this.#openTop('graph', at, false);
		const repeatsConfig =
			name.startsWith('ConfigTransformer') &&
			!this.#isAnnounced &&
			build.steps.length > 1 &&
			build.steps[0]?.name === name;
		if (!repeatsConfig && name !== 'FlatConfigTransformer') return build;
		this.#stack.push(this.#create(repeatsConfig ? 'module' : 'references', at, build));
		return this.current;
	}

	begin(name: string, at: Moment, isNested: boolean): Step | undefined {
		const build = this.#buildFor(name, at);
		if (!build) {
			this.#subs.begin(name, at);
			return undefined;
		}
		const step = newStep(name, at, build);
		step.isNested = isNested;
		// A wrapper reports after the steps inside it, so it stays behind them.
		const last = build.steps.at(-1);
		const isBeforeWrapper = isNested && last?.name === wrapperStep && last.result === 'silent';
		if (isBeforeWrapper) build.steps.splice(-1, 0, step);
		else build.steps.push(step);
		build.endTime = at.time;
		return step;
	}

	/** Without a dump, the step changed nothing. */
	complete(name: string, at: Moment, dump: Dump | undefined, isNested: boolean): void {
		if (name === 'CBDEdgeTransformer' && this.current?.kind === 'references') this.#finishNested();
		const begun = this.current?.steps.findLast(step => step.name === name && step.result === 'silent');
		const step =
			begun ??
			(this.#stack.length > 0 || !this.#top || openingSteps.has(name)
				? this.#beginAtTop(name, at, isNested)
				: undefined);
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
		if (name === 'RootTransformer' && build.kind === 'module') this.#finishNested();
	}

	#finishNested(): void {
		const nested = this.#stack.pop();
		if (nested) nested.isFinished = true;
	}

	/** In 0.11 and 0.12, DestroyEdge works on a graph of its own, whose provider steps are logged like the build's. */
	#splitOffScratchGraph(destroyEdge: Step): void {
		const {build} = destroyEdge;
		const others = build.steps.filter(step => step !== destroyEdge);
		const first = others.findLastIndex(step => step.name === 'ProviderConfigTransformer');
		const steps = first === -1 ? [] : others.slice(first);
		const [opening] = steps;
		if (!opening || !steps.every(step => step.name.includes('Provider'))) return;
		const scratch = Object.assign(this.#create('references', opening, build), {steps, isFinished: true});
		for (const step of steps) step.build = scratch;
		build.steps = [...others.slice(0, first), destroyEdge];
	}

	#beginAtTop(name: string, at: Moment, isNested: boolean): Step | undefined {
		if (!opensSubGraph(name)) return this.begin(name, at, isNested);
		this.#stack = [];
		return undefined;
	}

	/** The one dump that Terraform 1.13 and later print for a build. */
	completeWhole(at: Moment, dump: Dump): void {
		const build = this.#withRoom(at) ?? (this.#top ? undefined : this.#openTop('graph', at, false));
		if (!build) {
			this.#subs.completeWhole(at, dump);
			return;
		}
		const last = build.steps.at(-1);
		const step = last?.result === 'silent' ? last : newStep('Final', at, build);
		if (step !== last) build.steps.push(step);
		step.dump = dump;
		step.result = 'changed';
		build.isFinished = step.name !== 'RootTransformer';
		build.endTime = at.time;
	}

	/** The dump of a graph that failed validation. */
	refuse(at: Moment, dump: Dump): void {
		const build =
			this.#withRoom(at) ?? (this.#top ? this.#create('expand', at, this.#top) : this.#openTop('graph', at, false));
		build.steps.push({...newStep('Validation', at, build), dump, result: 'changed'});
		build.isFinished = true;
	}

	/** Gives a build that logs no steps one that stands for them all. */
	infer(build: Build, at: Moment): void {
		build.steps.push({...newStep('ReferenceTransformer', at, build), result: 'inferred'});
	}
}
