const walkKinds = [
	'input',
	'validate',
	'refresh',
	'plan',
	'plan-destroy',
	'apply',
	'destroy',
	'import',
	'eval',
	'test',
	'modules',
	'graph',
] as const;

/** `modules` loads the configuration, and `graph` is a walk whose kind the log does not give. */
export type WalkKind = (typeof walkKinds)[number];

export type BuildKind =
	| WalkKind
	/** An apply graph that is built to be checked, and never walked. */
	| 'apply-check'
	/** A resource's sub-graph of instances. */
	| 'expand'
	/** A child module's own graph, in Terraform 0.6. */
	| 'module'
	/** A graph that one step builds for its own use. */
	| 'references'
	/** The second graph that Terraform 0.7 tests against the real one. */
	| 'shadow';

const renamed = new Map<string, WalkKind>([
	['init', 'modules'],
	['dependencies', 'modules'],
	['plan-refresh-only', 'plan'],
]);

/** Terraform's name for a kind of graph or walk, such as `PlanDestroy`, in ours. */
export function kindNamed(name: string): WalkKind {
	const word = /[A-Za-z]{1,30}/.exec(name)?.[0] ?? '';
	const spelling = word.replace(/(?<=.)[A-Z]/g, '-$&').toLowerCase();
	return renamed.get(spelling) ?? walkKinds.find(kind => kind === spelling) ?? 'graph';
}

export const isPlanning = (kind: BuildKind) => kind === 'plan' || kind === 'plan-destroy';

export const isApplying = (kind: BuildKind) => kind === 'apply' || kind === 'destroy';

/** Such a graph has a node for each planned change. */
export const isApplyGraph = (kind: BuildKind) => kind === 'apply' || kind === 'apply-check';
