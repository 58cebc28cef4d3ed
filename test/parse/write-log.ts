/** Each node with its dependencies. */
export type Shape = Record<string, string[]>;

const byBytes = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** The rows of a dump, as Terraform prints them. */
export function rowsOf(shape: Shape, type = ' - *terraform.Node'): string[] {
	return Object.entries(shape)
		.sort(([a], [b]) => byBytes(a, b))
		.flatMap(([name, dependencies]) => [name + type, ...dependencies.toSorted(byBytes).map(to => `  ${to}${type}`)]);
}

const stamped = (stamp: string, lines: (string | string[])[]) =>
	`${lines
		.flat()
		.map(line => (/^\[[A-Z]+\]/.test(line) ? `${stamp} ${line}` : line))
		.join('\n')}\n`;

/** A log of Terraform 0.14 or older. Lines that start with a level get a timestamp. */
export const oldLog = (version: string, ...lines: (string | string[])[]) =>
	stamped('2016/07/26 22:32:03', [`[INFO] Terraform version: ${version}`, ...lines]);

export const newLog = (version: string, ...lines: (string | string[])[]) =>
	stamped('2025-03-04T05:06:07.123Z', [`[INFO]  Terraform version: ${version}`, ...lines]);

/** A step through 0.11. Before 0.6.15 its rows have no `type`. */
export function oldStep(name: string, shape: Shape, type?: string): string[] {
	const step = name.includes('Transformer') ? name : `${name}Transformer`;
	return [`[TRACE] Graph after step *terraform.${step}:`, '', ...rowsOf(shape, type)];
}

export const executing = (name: string) => `[TRACE] Executing graph transform *terraform.${name}Transformer`;

/** Without a shape, the step changed nothing. */
export function completed(name: string, shape?: Shape): string[] {
	const head = `[TRACE] Completed graph transform *terraform.${name}Transformer`;
	return shape
		? [`${head} with new graph:`, ...rowsOf(shape).map(row => `  ${row}`), '  ------']
		: [`${head} (no changes)`];
}

export const step = (name: string, shape?: Shape) => [executing(name), ...completed(name, shape)];

export const nestedStep = (name: string, shape?: Shape) =>
	step(name, shape).map(line => line.replace('[TRACE] ', '[TRACE] (graphTransformerMulti) '));

export const eachLine = (text: string, change: (line: string, index: number) => string) =>
	`${text.replace(/\n$/, '').split('\n').map(change).join('\n')}\n`;

export const unindented = (text: string) => eachLine(text, line => line.trim());
