import type {Build, Claim, Step} from '../../store/facts/builds.ts';
import {type Edge, edgeKey} from '../../store/graph.ts';
import {groupBy} from '../../store/groups.ts';
import type {Trace} from '../../store/trace.ts';
import {causeOfStep, type EdgeCause} from '../../terraform/transformers.ts';
import {isReliable} from './diff.ts';
import {claimsOf, graphBefore, graphLineOf, hasGraph, knownGraphOf, reductionStep} from './graphs.ts';

/** The step since which an edge has been in the graph. */
export type Origin = Edge & {
	/** Undefined where the log cannot tell. */
	addedBy: string | undefined;
	/** No pair of dumps shows it. */
	isInferred: boolean;
	line: number;
	/** A direct dependency that the graph no longer has, because transitive reduction dropped it. */
	isDropped: boolean;
};

export type Hop = Origin & {cause: EdgeCause | undefined};

const stepByClaim: Record<Claim['cause'], string> = {
	reference: 'ReferenceTransformer',
	provider: 'ProviderTransformer',
	module: 'ModuleExpansionTransformer',
	'destroy order': 'DestroyEdgeTransformer',
	create_before_destroy: 'CBDEdgeTransformer',
};

/** Takes edges of the step's graph, or of its direct graph. The answers keep their order. */
export function originsOf(trace: Trace, step: Step, edges: readonly Edge[]): Origin[] {
	const {build} = step;
	const known = build.steps
		.slice(0, build.steps.indexOf(step) + 1)
		.filter(other => other.result !== 'unchanged' && hasGraph(other));
	const graphs = known.map(other => knownGraphOf(trace, other));
	const reduction = known.findIndex(other => other.name === reductionStep);
	const origins = new Map<Edge, Origin>();
	for (const [from, own] of groupBy(edges, edge => edge.from)) {
		const sets: Set<unknown>[] = [];
		const has = (index: number, edge: Edge) => {
			sets[index] ??= new Set(graphs[index]?.dependencies(from));
			return index >= 0 && sets[index].has(edge.to);
		};
		for (const edge of own) {
			const isDropped = !has(known.length - 1, edge);
			let first = isDropped ? reduction : known.length - 1;
			while (has(first - 1, edge)) first--;
			const since = known[first] ?? step;
			const isShown = has(first, edge) && isReliable(graphBefore(trace, since));
			const origin = isShown
				? {addedBy: since.name, line: graphLineOf(since)}
				: infer(trace, edge, since, known[first - 1]);
			origins.set(edge, {from, to: edge.to, ...origin, isInferred: !isShown, isDropped});
		}
	}
	return edges.flatMap(edge => origins.get(edge) ?? []);
}

/** Origins, with the reason for each edge and the line that gives it. */
export function explain(trace: Trace, step: Step, edges: readonly Edge[]): Hop[] {
	const claims = claimsOf(trace, step.build);
	return originsOf(trace, step, edges).map(origin => {
		const claim = claims.get(edgeKey(origin.from, origin.to));
		const isOwnClaim = claim && (origin.addedBy ?? stepByClaim[claim.cause]) === stepByClaim[claim.cause];
		return isOwnClaim
			? {...origin, cause: claim.cause, line: claim.line}
			: {...origin, cause: causeOfStep(origin.addedBy ?? '')};
	});
}

/** The edge first shows at `since`, and was added by one of the silent steps after `absentAt`. */
function infer(
	trace: Trace,
	{from, to}: Edge,
	since: Step,
	absentAt: Step | undefined,
): Pick<Origin, 'addedBy' | 'line'> {
	const {build} = since;
	const suspects = build.steps.slice(absentAt ? build.steps.indexOf(absentAt) + 1 : 0, build.steps.indexOf(since) + 1);
	const named = (...names: string[]) => {
		const step = names.flatMap(name => suspects.findLast(suspect => suspect.name === `${name}Transformer`) ?? [])[0];
		return {addedBy: step?.name, line: step?.line ?? graphLineOf(since)};
	};
	const {kind, role, isResource, config} = from.address;
	const claim = since.isNested ? undefined : claimsOf(trace, build).get(edgeKey(from, to));
	const byClaim = claim && {addedBy: stepByClaim[claim.cause], line: claim.line};
	if (since.result === 'inferred')
		return (
			byClaim ?? {
				addedBy: isResource && to.address.isResource ? 'DiffTransformer' : stepByClaim.module,
				line: since.line,
			}
		);
	if (since.isNested) {
		if (isResource) return named('Diff');
		if (role === 'validation') return named('variableValidation');
		return kind === 'check' || to.address.kind === 'check' ? named('check') : named();
	}
	if (kind === 'module' && role === 'close')
		return byClaim?.addedBy === stepByClaim.module ? byClaim : named('ModuleExpansion');
	if (byClaim) return byClaim;
	if (from.address.role === 'root') return named('CloseRootModule', 'Root');
	if (role === 'close') return named(/(?:^|\.)provider[.[]/.test(config) ? 'CloseProvider' : 'ephemeralResourceClose');
	if (isCheckStart(from.name) || isCheckStart(to.name)) return named('checkStart');
	return build.kind === 'expand' ? named('Reference') : named();
}

const isCheckStart = (name: string) => name === '(execute checks)';

/** Before 0.12 a step is logged only as it ends, on the line that heads its dump. */
export const isLoggedAtEnd = (step: Step | undefined) => step?.dump?.line === step?.line;

/** The step that was running when a line was logged. */
export function stepAt(build: Build, line: number): Step | undefined {
	if (isLoggedAtEnd(build.steps[0])) return build.steps.find(step => step.line >= line);
	return build.steps.reduce<Step | undefined>(
		(latest, step) => (step.line <= line && step.line > (latest?.line ?? 0) ? step : latest),
		undefined,
	);
}
