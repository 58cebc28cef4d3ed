import {DumpLines} from './dump.ts';
import type {CommandExit} from './facts/console.ts';
import type {Run} from './facts/run.ts';
import type {TerragruntFacts} from './facts/terragrunt.ts';
import {LineMarks} from './line-marks.ts';
import {NodeTable} from './node.ts';

/** Everything that the pass has learned so far. It is never final: the log may grow. */
export class Store {
	readonly nodes = new NodeTable();
	readonly dumpLines = new DumpLines();
	readonly marks = new LineMarks();
	/** With the spare copies of replayed runs. */
	readonly allRuns: Run[] = [];
	/** The latest, since a recording can be appended to another. */
	exit: CommandExit | undefined;
	/** The first line that shows the log to be hard-wrapped. */
	wrappedAt: number | undefined;
	/** Of the latest execution of Terragrunt, if any line may be its own. */
	terragrunt: TerragruntFacts | undefined;
	buildCount = 0;
	/** Changes whenever a fact may have. */
	revision = 0;

	get runs(): Run[] {
		return this.allRuns.filter(run => !run.isSpareCopy);
	}
}
