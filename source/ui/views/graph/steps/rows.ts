import {sortSteps} from '../../../../present/graph/steps.ts';
import {isHousekeeping} from '../../../../query/terragrunt/housekeeping.ts';
import type {Build, Step} from '../../../../store/facts/builds.ts';
import type {Run} from '../../../../store/facts/run.ts';
import {groupBy} from '../../../../store/groups.ts';
import {lastOnly} from '../../../../store/memo.ts';
import type {Trace} from '../../../../store/trace.ts';

type Fold = 'unchanged' | 'silent' | 'children';

type Content =
	| {kind: 'run'}
	| {kind: 'build'; build: Build}
	| {kind: 'step'; step: Step}
	| {kind: Fold; build: Build; count: number};

/** `isOpen` is undefined on a step, which has nothing under it. */
export type StepRow = Content & {key: string; run: Run; depth: number; parent: StepRow | undefined; isOpen?: boolean};

const runKey = (run: Run) => `run ${run.start.line}`;
const buildKey = (build: Build) => `build ${build.id}`;
const foldKey = (fold: Fold, build: Build) => `${fold} ${build.id}`;
export const stepKey = (step: Step) => `step ${step.build.id} ${step.line}`;

/** The rows that must be open for a step's own row to show. */
export function keysAbove({build}: Step): string[] {
	const keys = [runKey(build.run), buildKey(build)];
	for (let {parent} = build; parent; parent = parent.parent) keys.push(buildKey(parent), foldKey('children', parent));
	return keys;
}

/**
 * Runs, builds and steps as a tree. `selected` shows even where its like is folded away.
 * A run that Terragrunt made for its own needs shows only while it is open.
 */
export const stepRowsOf = lastOnly(stepRows);

function stepRows(trace: Trace, open: ReadonlySet<string>, selected: Step | undefined, isHasty: boolean): StepRow[] {
	const {runs} = trace.store;
	const rows: StepRow[] = [];

	function add(content: Content, key: string, run: Run, parent: StepRow | undefined): StepRow {
		const isOpen = content.kind === 'step' ? undefined : open.has(key);
		const row = {...content, key, run, parent, depth: parent ? parent.depth + 1 : 0, isOpen};
		rows.push(row);
		return row;
	}

	function addBuild(build: Build, children: Map<Build | undefined, Build[]>, parent: StepRow | undefined): void {
		const {run} = build;
		const buildRow = add({kind: 'build', build}, buildKey(build), run, parent);
		if (!buildRow.isOpen) return;
		const addFold = (kind: Fold, count: number) =>
			count > 0 ? add({kind, build, count}, foldKey(kind, build), run, buildRow) : undefined;
		const sorted = sortSteps(trace, build, isHasty);
		const folds = ['unchanged', 'silent'] as const;
		const hidden = new Set(folds.flatMap(fold => (open.has(foldKey(fold, build)) ? [] : sorted[fold])));
		for (const step of build.steps)
			if (!hidden.has(step) || step === selected) add({kind: 'step', step}, stepKey(step), run, buildRow);
		for (const fold of folds) addFold(fold, sorted[fold].length);
		const own = children.get(build) ?? [];
		const childrenRow = addFold('children', own.length);
		if (childrenRow?.isOpen) for (const child of own) addBuild(child, children, childrenRow);
	}

	for (const run of runs) {
		if (isHousekeeping(trace, run) && !open.has(runKey(run))) continue;
		const runRow = runs.length > 1 ? add({kind: 'run'}, runKey(run), run, undefined) : undefined;
		if (runRow && !runRow.isOpen) continue;
		const children = groupBy(run.builds, build => build.parent);
		for (const build of children.get(undefined) ?? [])
			if (build.steps.length > 0 || children.has(build)) addBuild(build, children, runRow);
	}
	return rows;
}
