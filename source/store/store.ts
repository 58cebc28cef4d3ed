import {DumpLines} from './dump.ts';
import type {Run} from './facts/run.ts';
import {LineMarks} from './line-marks.ts';
import {NodeTable} from './node.ts';

/** Everything that the pass has learned so far. It is never final: the log may grow. */
export class Store {
	readonly nodes = new NodeTable();
	readonly dumpLines = new DumpLines();
	readonly marks = new LineMarks();
	/** With the spare copies of replayed runs. */
	readonly allRuns: Run[] = [];
	buildCount = 0;
	/** Changes whenever a fact may have. */
	revision = 0;

	get runs(): Run[] {
		return this.allRuns.filter(run => !run.isSpareCopy);
	}
}
