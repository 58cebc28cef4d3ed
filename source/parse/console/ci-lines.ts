import type {Run} from '../../store/facts/run.ts';

/** How GitHub Actions and Azure Pipelines mark a message: in the raw log, as a command, and on the page. */
const label = String.raw`(?:##\[error\]|::error::)?(?:Error: )?`;
const tool = '(?:Terraform|OpenTofu)';
const anyOf = (...forms: string[]) => new RegExp(`^${label}(?:${forms.join('|')})`);

/** From what ran Terraform itself: setup-terraform, setup-opentofu, and the two tasks of Azure Pipelines. */
const toolExit = anyOf(
	String.raw`${tool} exited with code (\d+)\.?$`,
	String.raw`${tool} command '[a-z ]+' failed with exit code '(\d+)'`,
	String.raw`The process '(?:[^']*[/\\])?(?:terraform|tofu)(?:\.exe)?' failed with exit code (\d+)`,
);
/** From the job, about a whole script. What it matches may be shared. */
const jobFailure = anyOf(
	String.raw`Process completed with exit code [1-9]\d*\.`,
	String.raw`ERROR: (?:Job failed|script returned exit code \d+)`,
	'Finished: (?:FAILURE|ABORTED)$',
	String.raw`(?:Script failed|(?:Bash|PowerShell|Cmd\.exe) exited) with (?:exit )?code:? '?[1-9]\d*'?`,
	String.raw`The operation was canceled\.$`,
);
/** A page of GitHub Actions labels the runner's own notices as Terraform labels its warnings. */
const runnerNotice = /^Warning: The `[\w-]+` command is deprecated/;
/** Under `-detailed-exitcode`, 2 means that there are changes. A panic exits with 2 too, and shows its stack. */
const successes = [0, 2];

export type CiLine = {kind: 'tool exit'; status: number} | {kind: 'job failure'; words: string} | {kind: 'notice'};

/** What a CI system says around Terraform's output. Some of it looks like a diagnostic. */
export function ciLineOf(text: string): CiLine | undefined {
	const exit = toolExit.exec(text);
	if (exit) {
		const status = Number(exit.slice(1).join(''));
		return successes.includes(status) ? {kind: 'notice'} : {kind: 'tool exit', status};
	}
	const [words] = jobFailure.exec(text) ?? [];
	if (words) return {kind: 'job failure', words};
	return runnerNotice.test(text) ? {kind: 'notice'} : undefined;
}

/** Returns what may be shared of the line. */
export function storeCiLine(run: Run, said: CiLine, line: number): string | undefined {
	if (said.kind === 'notice') return undefined;
	if (said.kind === 'job failure') {
		run.console.jobFailureLine ??= line;
		return said.words;
	}
	const {status} = said;
	run.lifecycle.exit ??= {line, status, signal: undefined, isSuccess: false, isIncomplete: false, isReported: true};
	return `${run.tool} exited with code ${status}.`;
}
