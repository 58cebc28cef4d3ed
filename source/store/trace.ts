import type {LogFile} from '../log/input/log-file.ts';
import type {LogText} from '../log/log-text.ts';
import type {Build, Notes} from './facts/builds.ts';
import type {CallReaders} from './facts/calls.ts';
import type {Place} from './facts/place.ts';
import type {Run} from './facts/run.ts';
import type {Store} from './store.ts';

/** An open log, as queries see it. */
export type Trace = CallReaders & {
	name: string;
	file: LogFile;
	store: Store;
	text: LogText;
	/** Whether its writer is still at work. */
	isLive: boolean;
	/** Reads on in a build's notes until the deadline, so that `readNotes` is quick. True when it has caught up. */
	prepareNotes(build: Build, deadline: number): boolean;
	readNotes(build: Build): Notes;
	/** The id that the console gives an instance, on a line that `Progress.idLine` names. */
	readId(line: number): string | undefined;
	/** The blocks whose changes can put off a data source, from the line that lists them. */
	readDataDependencies(line: number): string[];
	/** Where each resource is declared, by its address. */
	readPlaces(run: Run): Map<string, Place>;
};
