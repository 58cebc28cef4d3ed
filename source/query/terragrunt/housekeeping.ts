import type {Run} from '../../store/facts/run.ts';
import {lastOnly} from '../../store/memo.ts';
import type {Trace} from '../../store/trace.ts';

/** What Terragrunt runs unasked: to prepare a unit, to read a dependency's outputs, and to learn the version. */
const chores = new Set<string | undefined>(['init', 'output', 'version']);

const housekeepingOf = lastOnly((trace): Set<Run> => {
	const {terragrunt, runs} = trace.store;
	if (!terragrunt?.isRecognised) return new Set();
	const hasOtherWork = runs.some(({command}) => command !== undefined && !chores.has(command));
	const isAside = ({unit, start}: Run) => (terragrunt.unitsByPrefix.get(unit ?? '')?.asideLine ?? 0) >= start.line;
	const hasErrors = ({diagnostics, crashes}: Run) => diagnostics.some(({isError}) => isError) || crashes.length > 0;
	const isEmpty = ({records, hasConsole}: Run) => records === 0 && !hasConsole;
	return new Set(
		runs.filter(run => isEmpty(run) || (chores.has(run.command) && !hasErrors(run) && (hasOtherWork || isAside(run)))),
	);
});

/** Whether Terragrunt made this run for its own needs, and it showed no error. Such runs can be folded away. */
export function isHousekeeping(trace: Trace, run: Run): boolean {
	return housekeepingOf(trace).has(run);
}
