import {type FindingBase, type Inquiry, walkAt} from '../finding.ts';

/** A `check` block failed, which Terraform takes for a warning. */
export type FailedCheck = FindingBase & {kind: 'failed check'};

export function checkFindings({run}: Inquiry): FailedCheck[] {
	// The console's own warning says more.
	if (run.diagnostics.some(({meanings}) => meanings.includes('failed check'))) return [];
	// A check that fails in the plan may pass once the changes are made.
	const last = run.lifecycle.failedChecks.filter(check => walkAt(run.walks, check) === run.walks.at(-1));
	return Array.from(new Map(last.map(({node, line}) => [node, line])), ([node, line]) => ({
		kind: 'failed check',
		weight: 'remark',
		line,
		nodes: [node],
		build: run.walks.at(-1)?.build,
	}));
}
