import type {Entry} from '../../log/entry.ts';
import type {Action, ReasonKind} from '../../store/facts/plans.ts';
import {textOf} from '../console/events.ts';
import type {Context} from '../context.ts';
import {addReason} from './reason-rules.ts';

type Resource = {addr?: unknown};
type EventChange = {
	resource?: Resource;
	previous_resource?: Resource;
	action?: unknown;
	reason?: unknown;
	importing?: {id?: unknown};
};

/** A line of `-json` output, parsed. */
export type PlanEvent = {type?: unknown; change?: EventChange};

const actions = new Map<unknown, Action>([
	['create', 'create'],
	['update', 'update'],
	['replace', 'replace'],
	['delete', 'delete'],
	['read', 'read'],
	['remove', 'forget'],
	['move', 'none'],
	['import', 'none'],
]);

const reasons = new Map<unknown, ReasonKind>([
	['tainted', 'tainted'],
	['requested', 'requested'],
	['replace_triggered_by', 'triggered'],
	['cannot_update', 'forced'],
	['delete_because_no_resource_config', 'block removed'],
	['delete_because_no_move_target', 'block removed'],
	['delete_because_wrong_repetition', 'key removed'],
	['delete_because_count_index', 'key removed'],
	['delete_because_each_key', 'key removed'],
	['delete_because_no_module', 'module removed'],
	['read_because_config_unknown', 'unknown arguments'],
	['read_because_dependency_pending', 'dependency changes'],
	['read_because_check_nested', 'check'],
]);

const drifts = new Map<unknown, ReasonKind>([
	['update', 'drift'],
	['delete', 'deleted outside'],
]);

/** Returns whether the event tells of a planned change or of drift. */
export function readPlanEvent(context: Context, {line}: Entry, event: PlanEvent): boolean {
	const {type, change} = event;
	const address = textOf(change?.resource?.addr);
	const action = actions.get(change?.action);
	if (!change || !address || !action || (type !== 'planned_change' && type !== 'resource_drift')) return false;
	const {run, store, share} = context;
	const from = textOf(change.previous_resource?.addr);
	const id = textOf(change.importing?.id);
	const kind = type === 'planned_change' ? reasons.get(change.reason) : drifts.get(change.action);
	if (kind) addReason(context, address, {kind, line});
	if (type === 'planned_change') {
		const node = store.nodes.intern(address);
		run.plan.shown.push({line, node, action, attributes: [], movedFrom: from ? store.nodes.intern(from) : undefined});
		if (change.importing) run.plan.imports.set(node, {line, id});
	}
	share?.event(line, `${address}: ${type}`, {
		change: {
			resource: {addr: address},
			previous_resource: from && {addr: from},
			action: change.action,
			reason: kind && change.reason,
			importing: change.importing && {id: id && share.standIn(id)},
		},
		type,
	});
	return true;
}
