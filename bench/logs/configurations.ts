// Terraform configurations that need no provider, as file contents by path.
export type Configuration = Record<string, string>;

const list = (count: number, item: (index: number) => string) => Array.from({length: count}, (_, index) => item(index));
const block = (head: string, ...lines: string[]) => `${head} {\n${lines.join('\n')}\n}\n`;

function moduleOf(name: string, count: number): string {
	const id = (index: number) => (index < 0 ? 'local.name' : `terraform_data.${name}_${index}.id`);
	const resources = list(count, index =>
		block(
			`resource "terraform_data" "${name}_${index}"`,
			`input = [${id(Math.floor((index - 1) / 2))}, ${id(index - 3)}, local.name]`,
		),
	);
	return [
		block('variable "name"'),
		block('variable "upstream"'),
		block('locals', 'name = join("-", [var.name, var.upstream])'),
		...resources,
	].join('');
}

/** A binary tree of stacks, each with 50 resources in 3 modules. Each also waits for `extraLinks` whole stacks. */
export function stacks(count: number, extraLinks = 0): Configuration {
	const call = (name: string, source: string, upstream: string, ...more: string[]) =>
		block(`module "${name}"`, `source = "${source}"`, `name = "${name}"`, `upstream = ${upstream}`, ...more);
	const stack = (index: number) => {
		const parent = Math.floor((index - 1) / 2);
		const others = list(Math.min(extraLinks, index - parent - 1), offset => `module.stack_${parent + 1 + offset}`);
		return call(
			`stack_${index}`,
			'./stack',
			index === 0 ? '"root"' : `module.stack_${parent}.id`,
			`depends_on = [${others.join(', ')}]`,
		);
	};
	const tiers = ['front', 'back'].map(name => call(name, '../tier', 'terraform_data.part_19.id')).join('');
	return {
		'main.tf': list(count, stack).join(''),
		'stack/main.tf':
			moduleOf('part', 20) + tiers + block('output "id"', 'value = join("/", [module.front.id, module.back.id])'),
		'tier/main.tf': moduleOf('node', 15) + block('output "id"', 'value = terraform_data.node_14.id'),
	};
}

export function instances(count: number): Configuration {
	return {'main.tf': block('resource "terraform_data" "many"', `count = ${count}`, 'input = count.index')};
}
