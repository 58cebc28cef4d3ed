import type {EarlyEndFinding} from '../../../query/verdict/findings/early-end.ts';
import type {Run} from '../../../store/facts/run.ts';
import {labels, type Telling} from '../telling.ts';

const orderly = 'It shut down in good order, so an error that went only to the console is the likely cause.';
const unaccepted =
	'Terraform logs a line after each plan that had no error, and this one has none. ' +
	'Errors such as an invalid moved block go only to the console.';
const reported = "The CI job says so, but the log lacks the error. It may be a later command's, such as fmt or show.";

export function tellEarlyEnd({sign, exit, isInferred}: EarlyEndFinding, run: Run): Telling {
	const command = run.command ?? 'the command';
	const failedRuns = run.console.testRuns.filter(({status}) => status === 'fail').map(({name}) => `"${name}"`);
	const words: Record<typeof sign, {message: string; detail?: string}> = {
		'nothing planned': {message: `${command} ended before it planned anything`, detail: orderly},
		'plan rejected': {message: 'the plan failed', detail: isInferred ? unaccepted : 'The error is not in this log.'},
		'nothing applied': {message: `${command} ended after its plan, and applied nothing`, detail: orderly},
		'changes unbegun': {message: `${command} ended with planned changes not begun`, detail: orderly},
		'tests failed': {message: failedRuns.length > 0 ? `test run ${failedRuns.join(', ')} failed` : 'a test failed'},
		'exit status': exit?.isReported
			? {message: `${run.tool} exited with status ${exit.status}`, detail: reported}
			: {message: `${command} exited with status ${exit?.status}`, detail: 'The log shows no error.'},
	};
	return {kind: 'error', label: labels.error, ...words[sign]};
}
