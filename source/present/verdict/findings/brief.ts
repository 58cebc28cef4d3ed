import type {FailedCheck} from '../../../query/verdict/findings/checks.ts';
import type {JobFailure} from '../../../query/verdict/findings/job-failure.ts';
import type {Remote} from '../../../query/verdict/findings/remote.ts';
import type {Warning} from '../../../query/verdict/findings/warnings.ts';
import type {Run} from '../../../store/facts/run.ts';
import {labels, type Telling} from '../telling.ts';

/** The words of the findings that need no rows of their own, each under its kind. */
export const briefTellers = {
	warning({message, detail, place}: Warning): Telling {
		return {kind: 'warning', label: labels.warning, message, detail, place};
	},

	'failed check'(_: FailedCheck): Telling {
		const detail = 'Its message is only on the console.';
		return {kind: 'warning', label: labels.warning, message: 'a check failed', detail};
	},

	'job failure'(_: JobFailure): Telling {
		const detail = 'No line says that this run caused it. It may have been another command, or a time limit.';
		return {kind: 'warning', label: labels.warning, message: 'the CI job failed', detail};
	},

	remote(_: Remote, run: Run): Telling {
		const message = 'the work was done elsewhere, on HCP Terraform or another remote backend';
		const remedy = "This log has only the client's side. For the work itself, open the run's raw log with tftrace.";
		return {kind: 'remote', label: labels.note, message, brief: message, detail: run.records > 0 ? remedy : undefined};
	},
};
