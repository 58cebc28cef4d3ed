import type {Guard} from '../../../present/guard.ts';
import {bold, type Row, row} from '../../../present/row.ts';
import {unitCounts, unitRows} from '../../../present/terragrunt/units.ts';
import {inBrief} from '../../../present/verdict/units.ts';
import {needsTable, terragruntOf} from '../../../query/terragrunt/units.ts';
import type {Trace} from '../../../store/trace.ts';

/** How each unit ended, with the errors that are Terragrunt's own. Empty where the one run tells all. */
export function unitTable(trace: Trace, guard: Guard, width: number): Row[] {
	const terragrunt = terragruntOf(trace);
	if (!terragrunt || !needsTable(trace, terragrunt)) return [];
	const rows = unitRows(trace, terragrunt, {
		guard,
		inBrief: inBrief(trace, guard),
		most: Number.POSITIVE_INFINITY,
		width,
	});
	return [row(bold(unitCounts(terragrunt))), ...rows];
}

/** Terragrunt can fail where Terraform does not, such as in a hook. */
export const hasTerragruntFailed = (trace: Trace) => terragruntOf(trace)?.outcome === 'failed';
