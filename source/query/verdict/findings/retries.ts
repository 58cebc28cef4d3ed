import {type RetriedOperation, retriedOperationsOf} from '../../calls/retries.ts';
import {type FindingBase, type Inquiry, walkAt} from '../finding.ts';

export type Retries = FindingBase & RetriedOperation & {kind: 'retry'};

export function retriesFound({trace, run}: Inquiry): Retries[] {
	return retriedOperationsOf(trace, run).map(retried => {
		const {first, last} = retried.worst;
		return {
			...retried,
			kind: 'retry',
			weight: 'remark',
			line: first.line,
			isInferred: true,
			build: walkAt(run.walks, first)?.build,
			evidence: [first.answer?.line, last.line].filter(line => line !== undefined),
		};
	});
}
