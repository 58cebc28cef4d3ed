import type {Prompt} from '../../../store/facts/console.ts';
import type {Run} from '../../../store/facts/run.ts';
import {latestStart} from '../ending/milestones.ts';
import type {FindingBase, Inquiry} from '../finding.ts';

/** The run got no further than a question to its user. */
export type PromptFinding = FindingBase & {
	kind: 'prompt';
	prompt: Prompt;
	/** `unanswered` is still open where the log ends. */
	fate: 'declined' | 'stopped' | 'unanswered';
	milliseconds: number | undefined;
};

export function promptFindings({run, ending, stop, unexplained, outcome}: Inquiry): PromptFinding[] {
	const logged = run.lifecycle.prompt;
	const prompt = logged ?? run.console.prompt;
	const base = {kind: 'prompt', weight: 'state', build: undefined} as const;
	const waited = logged && (stop ?? run.end).time - logged.time;
	const milliseconds = waited || undefined;
	if (ending.kind === 'early' && ending.sign === 'declined') {
		const {line, isInferred} = ending;
		const asked: Prompt = prompt ?? {line, kind: 'approval', name: undefined};
		return [{...base, nodes: [], line, isInferred, prompt: asked, fate: stop ? 'stopped' : 'declined', milliseconds}];
	}
	if (!prompt || ending.kind === 'reached' || outcome() === 'failed' || wasAnswered(run, prompt, stop?.line)) return [];
	const fate = stop ? 'stopped' : 'unanswered';
	return [{...base, nodes: [], line: prompt.line, prompt, fate, milliseconds, explains: stop ? [...unexplained] : []}];
}

/** Whether any work began after the question, and before a stop. */
function wasAnswered(run: Run, prompt: Prompt, stopLine = Number.POSITIVE_INFINITY): boolean {
	const {lifecycle, console, walks} = run;
	const starts = [
		latestStart(run),
		lifecycle.planLine,
		run.applyStart,
		console.plan?.line,
		...walks.map(({line}) => line),
	];
	const reports = console.progress.map(({start, latest}) => (start ?? latest).line);
	return [...starts, ...reports].some(line => line !== undefined && line > prompt.line && line < stopLine);
}
