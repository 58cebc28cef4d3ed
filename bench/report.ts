export type Target = {what: string; measured: string; target: string; isMet: boolean};
export type Table = {title: string; note?: string; header: string[]; rows: string[][]};
export type Findings = {targets?: Target[]; tables?: Table[]};

export function markdown(findings: Findings[]): string {
	const rows = findings
		.flatMap(({targets = []}) => targets)
		.map(({what, measured, target, isMet}) => [what, measured, target, isMet ? 'yes' : '**no**']);
	const tables = [
		{title: 'Targets', header: ['What', 'Measured', 'Target', 'Met'], rows},
		...findings.flatMap(({tables = []}) => tables),
	];
	return tables
		.filter(({rows}) => rows.length > 0)
		.map(tableText)
		.join('\n\n');
}

function tableText({title, note, header, rows}: Table): string {
	const lines = [header, header.map(() => '---'), ...rows].map(cells => `| ${cells.join(' | ')} |`);
	return [`## ${title}`, note, lines.join('\n')].filter(Boolean).join('\n\n');
}
