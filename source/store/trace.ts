import type {LogText} from '../log/log-text.ts';
import type {Build, Notes} from './facts/builds.ts';
import type {Run} from './facts/run.ts';
import type {Store} from './store.ts';

/** An open log, as queries see it. */
export type Trace = {
	name: string;
	store: Store;
	text: LogText;
	/** Whether its writer is still at work. */
	isLive: boolean;
	readNotes(build: Build): Notes;
	/** Where each resource is declared, such as `main.tf:8`, by its address. */
	readLocations(run: Run): Map<string, string>;
};
