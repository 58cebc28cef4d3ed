import type {FindingBase, Inquiry} from '../finding.ts';

/** The work was done on HCP Terraform or another remote backend. */
export type Remote = FindingBase & {kind: 'remote'};

export function remoteFindings({run}: Inquiry): Remote[] {
	const line = run.lifecycle.remoteLine ?? run.console.remoteLine;
	return line === undefined ? [] : [{kind: 'remote', weight: 'remark', line, nodes: [], build: undefined}];
}
