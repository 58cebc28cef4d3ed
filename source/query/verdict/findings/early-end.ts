import type {CommandExit} from '../../../store/facts/console.ts';
import type {EarlyEnd} from '../ending/early-ends.ts';
import type {FindingBase, Inquiry} from '../finding.ts';

/** The run failed, and the error itself is not in the log. */
export type EarlyEndFinding = FindingBase & {
	kind: 'early end';
	sign: Exclude<EarlyEnd['sign'], 'declined'> | 'exit status';
	exit: CommandExit | undefined;
};

export function earlyEndFindings({run, ending, stop, found, outcome}: Inquiry): EarlyEndFinding[] {
	const {exit} = run.lifecycle;
	if (found.length > 0 || stop || exit?.isSuccess || outcome() === 'interrupted') return [];
	const base = {kind: 'early end', weight: 'cause', build: undefined, exit} as const;
	if (ending.kind === 'early' && ending.sign !== 'declined') {
		const {sign, line, isInferred, unbegun} = ending;
		const skips = unbegun && {skipped: unbegun, build: run.walks.at(-1)?.build};
		return [{...base, sign, line, isInferred, nodes: [], ...skips}];
	}
	return exit ? [{...base, sign: 'exit status', line: exit.line, nodes: []}] : [];
}
