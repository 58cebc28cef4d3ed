import type {Node} from '../node.ts';
import type {CommandExit, Prompt} from './console.ts';
import type {Moment} from './moment.ts';

/** The lines that mark a run's way from its start to its end. */
export class LifecycleFacts {
	operationLine: number | undefined;
	/** The work was handed to HCP Terraform or another remote backend. */
	remoteLine: number | undefined;

	lockRequest: Moment | undefined;
	/** Each attempt at the state lock, where the backend logs them. */
	readonly lockTries: Moment[] = [];
	/** The first line that shows the run to be past the lock. */
	lockWon: Moment | undefined;
	/** The latest question to the user. */
	prompt: (Prompt & Moment) | undefined;

	planLine: number | undefined;
	/** A line that only a plan with no error leads to. */
	planAcceptedLine: number | undefined;
	planRejectedLine: number | undefined;
	/** Planning returned, well or badly. */
	planReturnedLine: number | undefined;
	importedLine: number | undefined;
	/** Where each `run` block of a test starts. */
	readonly testRuns: {name: string; line: number}[] = [];
	readonly failedChecks: {node: Node; line: number}[] = [];

	/** The latest start of a save to a remote backend. Saves also come during an apply. */
	stateSaveLine: number | undefined;
	/** The state could not be saved, so it went to `errored.tfstate`. */
	stateRescueLine: number | undefined;
	/** The state could not be saved after an interrupt. */
	stateLossLine: number | undefined;
	/** The latest line of an orderly shutdown. */
	shutdownLine: number | undefined;
	pluginExitLine: number | undefined;
	/** The line that started each plugin process that has not exited, by its id. */
	readonly livePlugins = new Map<string, number>();
	/** Set on the last run of a file that `tftrace record` wrote, and where a CI job's wrapper reports a failure. */
	exit: CommandExit | undefined;
}
