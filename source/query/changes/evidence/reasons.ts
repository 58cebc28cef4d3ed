import type {Action, Reason, ReasonKind} from '../../../store/facts/plans.ts';
import type {Run} from '../../../store/facts/run.ts';
import {untilChanged} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {partsOf} from '../../../terraform/address.ts';
import {drivingAttributes, type Sighted, type Sightings} from '../change.ts';
import {byAddressForms} from '../instances.ts';
import {isDestroy} from './sources.ts';

const removals: ReasonKind[] = ['destroy', 'deposed', 'module removed', 'block removed', 'key removed'];

/** The reasons that can explain each action, the most telling first. Lines give others that do not. */
const fitting: Record<Action, ReasonKind[]> = {
	create: ['deleted outside'],
	update: ['drift'],
	replace: ['requested', 'tainted', 'triggered', 'forced', 'drift', 'inherited order'],
	delete: removals,
	forget: removals,
	read: ['check', 'unknown arguments', 'dependency changes'],
	none: [],
};

/** The addresses that `-replace` names. */
function requestedBy({args}: Run): Set<string> {
	return new Set(
		args.flatMap((arg, index) => {
			const [, flag, value] = /^(--?replace)(?:=(.*))?$/.exec(arg) ?? [];
			return flag ? (value ?? args[index + 1] ?? []) : [];
		}),
	);
}

/** Everything that the lines of a run say of why an instance changes. */
function loggedReasons(trace: Trace, {plan}: Run, node: Node): Reason[] {
	const block = trace.store.nodes.find(node.address.config);
	const ofBlock = block && block !== node ? plan.reasons.get(block) : undefined;
	// Terraform 0.12 reports a removed key without the key.
	const shared = ofBlock?.filter(({kind}) => kind === 'inherited order' || kind === 'key removed') ?? [];
	return [...(plan.reasons.get(node) ?? []), ...shared];
}

/** Of several lines that give one reason, the one that says most. */
function bestOfKind(reasons: readonly Reason[], kind: ReasonKind): Reason | undefined {
	// The refresh of nearly every resource of a legacy provider warns of attributes that are empty either way.
	const own = reasons.filter(reason => reason.kind === kind && reason.attributes?.length !== 0);
	return own.find(({other, attributes}) => other ?? attributes) ?? own.find(({isInferred}) => !isInferred) ?? own[0];
}

export function reasonFinder(trace: Trace, run: Run, {all, source}: Sightings): (change: Sighted) => Reason[] {
	const requested = requestedBy(run);
	const destroys = isDestroy(run);
	const moduleOf = ({node}: Sighted) => partsOf(node.name)[0];
	const survivors = all.some(({action}) => action === 'delete') ? all.filter(({action}) => action !== 'delete') : [];
	const livingModules = new Set(survivors.map(moduleOf));

	function deduced(change: Sighted, logged: readonly Reason[]): Reason[] {
		const {node, line, deposed, action} = change;
		if (deposed) return [{kind: 'deposed', line}];
		if (destroys) return [{kind: 'destroy', line: run.start.line}];
		const reasons: Reason[] = [];
		const attributes = drivingAttributes(change).map(({name}) => name);
		if (requested.has(node.name)) reasons.push({kind: 'requested', line: run.start.line});
		if (attributes.length > 0) reasons.push({kind: 'forced', line: change.shownLine ?? line, attributes});
		// No line reports the instances of a module whose key has gone.
		const isUnexplained = action === 'delete' && !logged.some(({kind}) => removals.includes(kind));
		if (isUnexplained && source === 'plan walk' && moduleOf(change) && !livingModules.has(moduleOf(change)))
			reasons.push({kind: 'module removed', line, isInferred: true});
		return reasons;
	}

	return change => {
		const logged = loggedReasons(trace, run, change.node);
		const known = [...logged, ...deduced(change, logged)];
		if (known.length === 0) return known;
		const reasons = fitting[change.action]
			.filter(kind => kind !== 'inherited order' || change.order !== 'delete first')
			.flatMap(kind => bestOfKind(known, kind) ?? []);
		return change.action === 'replace' ? reasons : reasons.slice(0, 1);
	};
}

/** Attributes that a provider returned unlike the state, in a refresh, or unlike the plan, in an apply. */
export type Difference = {node: Node; line: number; attributes: string[]; when: 'refresh' | 'apply'};

const differencesIn = untilChanged((_, {plan}: Run) => {
	const drifts = [...plan.reasons].flatMap(([node, reasons]): Difference[] => {
		const {line, attributes} = bestOfKind(reasons, 'drift') ?? {};
		return line && attributes ? [{node, line, attributes, when: 'refresh'}] : [];
	});
	const surprises = plan.surprises
		.filter(({attributes}) => attributes.length > 0)
		.map(({node, line, attributes}): Difference => ({node, line, attributes, when: 'apply'}));
	return byAddressForms([...drifts, ...surprises], ({node}) => node.name);
});

/** They are logged whether or not a change follows, and are the lead for a diff that never settles. */
export function differencesAt(trace: Trace, run: Run, {address}: Node): Difference[] {
	return differencesIn(trace, run).get(address.instance) ?? [];
}
