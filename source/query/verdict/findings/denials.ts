import {type DeniedAction, deniedActionsOf} from '../../calls/denials.ts';
import {type FindingBase, type Inquiry, walkAt} from '../finding.ts';

export type Denials = FindingBase & {kind: 'denied'; actions: DeniedAction[]};

/** One finding for the run, so that a policy can be mended in one go. The errors that follow have their own. */
export function denialsFound({trace, run}: Inquiry): Denials[] {
	const actions = deniedActionsOf(trace, run);
	const [first] = actions;
	if (!first) return [];
	const build = walkAt(run.walks, first)?.build;
	return [{kind: 'denied', weight: 'remark', line: first.line, nodes: [], build, actions}];
}
