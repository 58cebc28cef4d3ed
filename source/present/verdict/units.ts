import type {TerragruntVerdict} from '../../query/terragrunt/units.ts';
import {verdictOf} from '../../query/verdict/verdict.ts';
import type {Trace} from '../../store/trace.ts';
import type {Guard} from '../guard.ts';
import {bold, dim, indented, type Row, row, spans} from '../row.ts';
import {type RunInBrief, unitCounts, unitRows} from '../terragrunt/units.ts';
import {headlineParts, outcomeLabels} from './headline.ts';

/** Why a unit's run did not complete, in a line. */
export function inBrief(trace: Trace, guard: Guard): RunInBrief {
	return run => {
		const verdict = verdictOf(trace, run);
		if (verdict.outcome === 'completed') return spans('the log does not say why');
		const {subject, cause} = headlineParts(verdict, guard);
		return spans(subject, subject.length > 0 && dim(' · '), cause);
	};
}

/** Terragrunt's own outcome, above the table of its units. */
export function terragruntRows(
	trace: Trace,
	terragrunt: TerragruntVerdict,
	guard: Guard,
	most: number,
	width: number,
): Row[] {
	const {outcome, line, units} = terragrunt;
	const counts = units.length > 0 && ` · ${unitCounts(terragrunt)}`;
	return [
		row(bold(`${trace.name}: Terragrunt`)),
		row(outcomeLabels[outcome], counts, line !== undefined && dim(` (line ${line})`)),
		...indented(unitRows(trace, terragrunt, {guard, inBrief: inBrief(trace, guard), most, width})),
	];
}
