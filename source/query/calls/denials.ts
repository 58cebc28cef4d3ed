import {denialIn} from '../../providers/answers.ts';
import type {Run} from '../../store/facts/run.ts';
import {untilChanged} from '../../store/memo.ts';
import type {Node} from '../../store/node.ts';
import {callerOf} from './callers.ts';
import {apiErrorOf} from './calls.ts';
import {errorTextsOf} from './outcomes.ts';

export type DeniedAction = {
	principal: string | undefined;
	action: string;
	/** As the API names them. */
	resources: string[];
	/** Those whose requests were refused, as far as they are known. */
	nodes: Node[];
	line: number;
};

/** AWS refuses with 400 as well. */
const refusals = new Set([400, 401, 403]);

/** Each action that an API refused to a principal, once. A provider may go on after a refusal, so these need not be errors. */
export const deniedActionsOf = untilChanged((trace, run: Run): DeniedAction[] => {
	const denied = new Map<string, {action: DeniedAction; resources: Set<string>; nodes: Set<Node>}>();
	function note(text: string, line: number, nodeOf?: () => Node | undefined): void {
		const denial = denialIn(text);
		if (!denial) return;
		const {principal, action, resource} = denial;
		const key = `${principal} ${action}`;
		const known = denied.get(key) ?? {
			action: {principal, action, resources: [], nodes: [], line},
			resources: new Set(),
			nodes: new Set(),
		};
		denied.set(key, known);
		const node = nodeOf?.();
		if (resource) known.resources.add(resource);
		if (node) known.nodes.add(node);
	}
	for (const request of run.calls.requests) {
		if (!refusals.has(request.status ?? 0)) continue;
		const nodeOf = () => (request.isPairedByOrder ? undefined : callerOf(trace, run, request)?.node);
		note(apiErrorOf(trace, request).message ?? '', request.answerLine, nodeOf);
	}
	// The console wraps an error's lines.
	for (const {text, line} of errorTextsOf(trace, run)) note(text.replace(/\s+/g, ' ').trim(), line);
	return Array.from(denied.values(), ({action, resources, nodes}) => ({
		...action,
		resources: [...resources],
		nodes: [...nodes],
	}));
});
