import type {FindingBase, Inquiry} from '../finding.ts';

/** The CI job failed, and nothing shows that this run made it fail. */
export type JobFailure = FindingBase & {kind: 'job failure'};

export function jobFailureFindings({run, outcome}: Inquiry): JobFailure[] {
	const line = run.console.jobFailureLine;
	if (line === undefined || outcome() === 'failed' || outcome() === 'crashed') return [];
	return [{kind: 'job failure', weight: 'remark', line, nodes: [], build: undefined}];
}
