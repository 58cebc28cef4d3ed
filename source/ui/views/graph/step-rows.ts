import {sortSteps} from '../../../present/graph/steps.ts';
import {lastGraphStep} from '../../../query/graph/graphs.ts';
import type {Build, Step} from '../../../store/facts/builds.ts';
import type {Run} from '../../../store/facts/run.ts';
import {groupBy} from '../../../store/groups.ts';
import {lastOnly} from '../../../store/memo.ts';

export type StepRow = {key: string; depth: number; parent: StepRow | undefined; isOpen?: boolean} & (
	| {kind: 'run'; run: Run}
	| {kind: 'build'; build: Build}
	| {kind: 'step'; step: Step}
	| {kind: 'unchanged' | 'silent' | 'children'; build: Build; count: number}
);

const runKey = (run: Run) => `run ${run.start.line}`;
const buildKey = (build: Build) => `build ${build.id}`;
const foldKey = (kind: string, build: Build) => `${kind} ${build.id}`;
export const stepKey = (step: Step) => `step ${step.build.id} ${step.line}`;

/** The rows that must be open for a step's own row to show. */
export function keysAbove({build}: Step): string[] {
	const keys = [runKey(build.run), buildKey(build)];
	for (let {parent} = build; parent; parent = parent.parent) keys.push(buildKey(parent), foldKey('children', parent));
	return keys;
}

/** Runs, builds and steps as a tree. `selected` shows even where its like is folded away. */
export const stepRowsOf = lastOnly((trace, open: ReadonlySet<string>, selected: Step | undefined): StepRow[] => {
	const {runs} = trace.store;
	const rows: StepRow[] = [];
	for (const run of runs) {
		const runRow: StepRow | undefined =
			runs.length > 1
				? {kind: 'run', run, key: runKey(run), depth: 0, parent: undefined, isOpen: open.has(runKey(run))}
				: undefined;
		if (runRow) rows.push(runRow);
		if (runRow && !runRow.isOpen) continue;
		const children = groupBy(run.builds, build => build.parent);
		const addBuild = (build: Build, parent: StepRow | undefined) => {
			const depth = parent ? parent.depth + 1 : 0;
			const buildRow: StepRow = {
				kind: 'build',
				build,
				key: buildKey(build),
				depth,
				parent,
				isOpen: open.has(buildKey(build)),
			};
			rows.push(buildRow);
			if (!buildRow.isOpen) return;
			const fold = (kind: 'unchanged' | 'silent' | 'children', count: number) => {
				const row: StepRow = {
					kind,
					build,
					count,
					key: foldKey(kind, build),
					depth: depth + 1,
					parent: buildRow,
					isOpen: open.has(foldKey(kind, build)),
				};
				if (count > 0) rows.push(row);
				return row;
			};
			const {unchanged, silent} = sortSteps(trace, build);
			const hidden = new Set([
				...(open.has(foldKey('unchanged', build)) ? [] : unchanged),
				...(open.has(foldKey('silent', build)) ? [] : silent),
			]);
			for (const step of build.steps) {
				if (!hidden.has(step) || step === selected)
					rows.push({kind: 'step', step, key: stepKey(step), depth: depth + 1, parent: buildRow});
			}
			fold('unchanged', unchanged.length);
			fold('silent', silent.length);
			const own = children.get(build) ?? [];
			const childrenRow = fold('children', own.length);
			if (childrenRow.isOpen) for (const child of own) addBuild(child, childrenRow);
		};
		for (const build of children.get(undefined) ?? [])
			if (build.steps.length > 0 || children.has(build)) addBuild(build, runRow);
	}
	return rows;
});

/** The graph that a row shows. */
export function stepOfRow(row: StepRow, preferredIn: (run: Run) => Step | undefined): Step | undefined {
	if (row.kind === 'step') return row.step;
	return row.kind === 'run' ? preferredIn(row.run) : lastGraphStep(row.build);
}
