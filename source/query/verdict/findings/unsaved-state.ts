import type {FindingBase, Inquiry} from '../finding.ts';

export type UnsavedState = FindingBase & {
	kind: 'unsaved state';
	/** Whether the log shows that the state went to `errored.tfstate`. */
	isRescued: boolean;
};

export function unsavedStateFindings({run, unexplained}: Inquiry): UnsavedState[] {
	const {stateRescueLine, stateLossLine} = run.lifecycle;
	const explains = unexplained.filter(({meanings}) => meanings.includes('state not saved'));
	const line = explains[0]?.line ?? stateRescueLine ?? stateLossLine;
	if (line === undefined) return [];
	const isRescued = stateRescueLine !== undefined || explains.some(({meanings}) => meanings.includes('state rescued'));
	const evidence = stateRescueLine === undefined || stateRescueLine === line ? [] : [stateRescueLine];
	return [{kind: 'unsaved state', weight: 'cause', line, nodes: [], build: undefined, evidence, explains, isRescued}];
}
