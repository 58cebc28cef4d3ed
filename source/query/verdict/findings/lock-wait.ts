import type {Run} from '../../../store/facts/run.ts';
import type {FindingBase, Inquiry} from '../finding.ts';

export type LockWait = FindingBase & {
	kind: 'lock wait';
	/** `open`: the log ends at the lock. */
	fate: 'won' | 'refused' | 'stopped' | 'open';
	/** Zero where the backend does not log them. */
	tries: number;
	/** From the first try to the last that the log shows. */
	milliseconds: number;
};

/** A lock that is won in one try and this quickly is not worth a word. */
const shortestWait = 5000;

export function lockWaitFindings({run, ending, stop, failures}: Inquiry): LockWait[] {
	const {lockRequest, lockTries, lockWon, operationLine = 0} = run.lifecycle;
	const passedAt = firstLinePastLock(run);
	// Later locks are of other files, such as the one that a failed save writes.
	const tries = lockTries.filter(({line}) => line > operationLine && line < passedAt);
	const first = lockRequest ?? tries[0];
	const line = first?.line ?? run.console.lockLine;
	if (line === undefined) return [];
	// Old versions ask for variables between the lock and the line that shows it won.
	const won = lockWon && lockWon.line <= passedAt ? lockWon : undefined;
	const last = won ?? (Number.isFinite(passedAt) ? undefined : stop) ?? tries.at(-1);
	const base = {
		kind: 'lock wait',
		line,
		build: undefined,
		tries: tries.length,
		milliseconds: first && last ? Math.max(0, last.time - first.time) : 0,
		evidence: tries
			.slice(1)
			.map(each => each.line)
			.slice(-1),
	} as const;
	const isNotable = tries.length > 1 || base.milliseconds >= shortestWait;
	const remark = (fate: LockWait['fate']): LockWait[] =>
		isNotable ? [{...base, nodes: [], weight: 'remark', fate}] : [];
	if (failures.some(({meanings}) => meanings.includes('state lock')) && !stop) return remark('refused');
	if (Number.isFinite(passedAt) || ending.kind === 'reached') return remark('won');
	if (!stop && (failures.length > 0 || run.lifecycle.exit)) return remark('refused');
	return [{...base, nodes: [], weight: 'state', fate: stop ? 'stopped' : 'open', explains: stop ? [...failures] : []}];
}

function firstLinePastLock({lifecycle, walks, applyStart, console}: Run): number {
	const {lockWon, lockRequest, lockTries, planLine, prompt, shutdownLine, operationLine} = lifecycle;
	const since = operationLine ?? (lockRequest ?? lockTries[0])?.line ?? console.lockLine ?? 0;
	const logged = [lockWon?.line, planLine, applyStart, prompt?.line, shutdownLine, ...walks.map(({line}) => line)];
	const shown = [console.plan?.line, console.prompt?.line, console.progress[0]?.latest.line];
	return Math.min(...[...logged, ...shown].filter(line => line !== undefined).filter(line => line > since));
}
