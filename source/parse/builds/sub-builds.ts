import type {Dump, DumpLines} from '../../store/dump.ts';
import type {Build, Step} from '../../store/facts/builds.ts';
import type {Moment} from '../../store/facts/moment.ts';
import {withoutLastKey} from '../../terraform/address.ts';
import type {BuildKind} from '../../terraform/graph-kinds.ts';

type Open = {
	build: Build;
	/** The resource that its dumps name. */
	key: string | undefined;
};

type Taken = {open: Open; step: Step};

/** Only a damaged log leaves more than this many open. */
const mostOpen = 256;

/** Real builds have a few dozen steps, searched one by one. A damaged log must not make a build without end. */
export const mostSteps = 200;

/** Terraform 0.7 and 0.8 mark the steps of their older graph builder with a suffix. */
export const opensSubGraph = (step: string) =>
	step === 'ResourceCountTransformer' || step === 'ResourceCountTransformerOld';

const closingStep = (build: Build) => (build.kind === 'expand' ? 'RootTransformer' : 'TransitiveReductionTransformer');
const stepNamed = (open: Open, name: string) => open.build.steps.find(step => step.name === name);
const isWaiting = (step: Step | undefined) => step?.result === 'silent';

/**
 * Sorts the steps of concurrent sub-graph builds, which the log interleaves with no id. A step first goes to the oldest
 * build that lacks it, and moves when its dump names another build's resource.
 */
export class SubBuilds {
	readonly #open: Open[] = [];
	/** The order in which a build runs its steps. */
	readonly #order = new Map<string, number>();
	readonly #lines: DumpLines;
	readonly #create: (kind: BuildKind, at: Moment) => Build;

	constructor(lines: DumpLines, create: (kind: BuildKind, at: Moment) => Build) {
		this.#lines = lines;
		this.#create = create;
	}

	/** A new walk leaves the builds of the last one behind. */
	reset(): void {
		this.#open.length = 0;
		this.#order.clear();
	}

	open(kind: BuildKind, at: Moment): Open {
		if (this.#open.length === mostOpen) this.#open.shift();
		const open = {build: this.#create(kind, at), key: undefined};
		this.#open.push(open);
		return open;
	}

	begin(name: string, at: Moment): Taken {
		if (this.#order.size >= mostSteps) this.reset();
		const taker = opensSubGraph(name) ? undefined : this.#open.find(open => !stepNamed(open, name));
		const open = taker ?? this.open('expand', at);
		if (!this.#order.has(name)) this.#order.set(name, this.#order.size);
		const step = newStep(name, at, open.build);
		open.build.steps.push(step);
		return {open, step};
	}

	/** The oldest build whose step of that name has yet to report. */
	#waiting(nameFor: (build: Build) => string): Taken | undefined {
		for (const open of this.#open) {
			const step = stepNamed(open, nameFor(open.build));
			if (step && isWaiting(step)) return {open, step};
		}
		return undefined;
	}

	/** Without a dump, the step changed nothing. */
	complete(name: string, at: Moment, dump: Dump | undefined): void {
		const {open: holder, step} = this.#waiting(() => name) ?? this.begin(name, at);
		const owner = dump && this.#open.length > 1 ? this.#ownerOf(dump, holder, name) : holder;
		if (owner !== holder) {
			const displaced = stepNamed(owner, name);
			if (displaced) this.#move(displaced, holder.build);
			this.#move(step, owner.build);
		}
		step.dump = dump;
		step.result = dump ? 'changed' : 'unchanged';
		if (name === closingStep(owner.build)) this.#close(owner, at);
	}

	/** The one dump that Terraform 1.13 and later print for a build. */
	completeWhole(at: Moment, dump: Dump): void {
		const {open: ready, step} = this.#waiting(closingStep) ?? this.begin('RootTransformer', at);
		step.dump = dump;
		step.result = 'changed';
		this.#close(ready, at);
	}

	#ownerOf(dump: Dump, holder: Open, name: string): Open {
		for (const open of this.#open)
			open.key ??= this.#keyOf(open.build.steps.find(step => step.dump && this.#keyOf(step.dump))?.dump);
		const key = this.#keyOf(dump);
		const free = [holder, ...this.#open].filter(open => !this.#keyOf(stepNamed(open, name)?.dump));
		return (
			free.find(open => key !== undefined && open.key === key) ?? free.find(open => open.key === undefined) ?? holder
		);
	}

	#keyOf(dump: Dump | undefined): string | undefined {
		for (const row of dump?.rows ?? []) {
			const node = this.#lines.nodeOf(row);
			if (node.address.role !== 'root') return withoutLastKey(node.address.instance);
		}
		return undefined;
	}

	#close(closing: Open, at: Moment): void {
		this.#open.splice(this.#open.indexOf(closing), 1);
		// It has run every step, so any that it lacks went to an older build.
		for (const other of this.#open) {
			for (const step of other.build.steps.filter(({name}) => !stepNamed(closing, name))) {
				if (other.build.kind === closing.build.kind && !isWaiting(step) && !this.#keyOf(step.dump))
					this.#move(step, closing.build);
			}
		}
		closing.build.isFinished = true;
		closing.build.endTime = at.time;
		// Drops the spare room that a growing array holds; there can be tens of thousands of these.
		closing.build.steps = [...closing.build.steps];
	}

	#move(step: Step, to: Build): void {
		step.build.steps.splice(step.build.steps.indexOf(step), 1);
		step.build = to;
		to.steps.push(step);
		to.steps.sort((a, b) => (this.#order.get(a.name) ?? 0) - (this.#order.get(b.name) ?? 0));
	}
}

export function newStep(name: string, {line, time}: Moment, build: Build): Step {
	return {name, line, time, build, dump: undefined, result: 'silent', isNested: false};
}
