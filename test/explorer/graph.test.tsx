import {describe, expect, test} from 'vitest';
import {key, openExplorer} from '../helpers/explorer.tsx';
import {openFixture, openPath} from '../helpers/logs.ts';

const example = () => openPath('examples/web-stack.log');
const wide = {columns: 160, rows: 45};
const migration = 'module.database.terraform_data.migration';
const launch = 'module.app.terraform_data.launch_configuration';

describe('the first screen', () => {
	test('gives the verdict, the culprit and the cause at 80x24', async () => {
		const explorer = openExplorer(await example(), {columns: 80, rows: 24});
		expect(explorer.screen()).toMatchSnapshot();
		expect(explorer.selected()).toBe('▾ ✖ …database.terraform_data.migration create 1.0s');
		expect(explorer.screen()).toContain('FATAL: password authentication failed');
	});

	test('opens an apply that created everything on its longest work', async () => {
		const explorer = openExplorer(await openFixture('queue-limited'), wide);
		expect(explorer.screen()).toMatch(/✔ completed: \d+ to create; applied/);
		expect(explorer.screen()).toContain('Steps · apply');
		expect(explorer.selected()).toMatch(/✔ .* create \d\.\ds$/);
	});

	test('opens on Problems where there is no graph', async () => {
		const screen = openExplorer(await openFixture('state-lock-1.15.5-merged')).screen();
		expect(screen).toContain('Error acquiring the state lock');
		expect(screen).toContain('Problems · 1 finding');
	});

	test('folds the steps that Terraform 1.15 leaves without a graph', async () => {
		expect(openExplorer(await openFixture('pair-a'), wide).screen()).toMatch(/▸ 3\d need TF_GRAPH_TRACE=1/);
	});

	test('marks the graph of a debug log as inferred, and still copies from it', async () => {
		const explorer = openExplorer(await openFixture('stack-debug-1.5.7'));
		expect(explorer.screen()).toMatch(/Resources .* · inferred/);
		expect(explorer.press('/site cdn\ry').copied()).toContain('module.site.terraform_data.bucket');
	});

	test.each([
		[40, 10],
		[60, 16],
		[80, 24],
		[100, 50],
		[118, 30],
		[160, 45],
	])('fills exactly %ix%i in every view', async (columns, rows) => {
		const explorer = openExplorer(await openFixture('http-calls'), {columns, rows});
		for (const keys of ['1', 'Y', 'q2', '3', '4', 'w', '5', '\r\r', 'q6', 'u', 'q?', 'q/a']) {
			const lines = explorer.press(keys).screen().split('\n');
			expect(lines).toHaveLength(rows);
			expect(Math.max(...lines.map(line => line.length))).toBe(columns);
		}
	});

	test('is plain ASCII with no colour where the terminal has neither', async () => {
		const explorer = openExplorer(await example(), {unicode: false, colour: false});
		expect(explorer.screen()).toMatch(/^[ -~\n]+$/);
		expect(explorer.painted()).not.toMatch(/\x1B\[3[0-7]m/);
		expect(explorer.selected()).toContain(`v x ${migration}`);
	});
});

describe('search', () => {
	test('jumps to a resource and copies its chain, all in one chunk', async () => {
		const explorer = openExplorer(await example()).press('/launch conf\ry');
		expect(explorer.selected()).toContain(`▾ ○ ${launch}`);
		expect(explorer.copied()).toMatchSnapshot();
	});

	test.each(['conf launch', 'launchconf', 'lauconf', 'luanch'])('finds it by "%s"', async query => {
		expect(
			openExplorer(await example())
				.press(`/${query}`)
				.selected(),
		).toContain(launch);
	});

	test('marks the matched letters', async () => {
		const explorer = openExplorer(await example()).press('/postg');
		expect(explorer.underlined()).toContain('postg');
	});

	test('previews the story of the match on a wide screen only', async () => {
		const cause = 'Error running command';
		const screenAt = async (options: {columns: number}) =>
			openExplorer(await example(), options)
				.press('/migration')
				.screen()
				.replace(/[\s│]+/g, ' ');
		expect(await screenAt({columns: 200})).toContain(cause);
		expect(await screenAt({columns: 80})).not.toContain(cause);
	});

	test('ranks a resource above a variable, with its instances beneath', async () => {
		const explorer = openExplorer(await example()).press('/subnet');
		expect(explorer.selected()).toContain('module.network.terraform_data.subnet');
		expect(explorer.screen()).toContain('└ module.network.terraform_data.subnet[1]');
		expect(explorer.screen()).not.toContain('subnet (expand)');
		expect(explorer.press(key.tab.repeat(2)).screen()).toContain('subnet (expand)');
		explorer.press(key.enter);
		expect(explorer.selected()).toContain('└─ ✔ module.network.terraform_data.subnet[1]');
	});

	test('moves from address to address, not through the twins', async () => {
		const explorer = openExplorer(await example()).press('/subnet', key.down);
		expect(explorer.selected()).toMatch(/subnets/);
		expect(explorer.press(key.up).selected()).toContain('terraform_data.subnet');
	});

	test('types the letters that are commands elsewhere', async () => {
		const explorer = openExplorer(await example()).press('/qjky', key.backspace + key.backspace);
		expect(explorer.screen()).toContain('/ qj▏');
		expect(explorer.effects).toEqual([]);
	});

	test('leaves a half-built graph for a finished one that has the node, and b comes back', async () => {
		const explorer = openExplorer(await example(), wide).press('['.repeat(12));
		expect(explorer.screen()).toContain('❯ Config');
		expect(explorer.press('/provider builtin\r').screen()).toContain('❯ TransitiveReduction');
		expect(explorer.press('b').screen()).toContain('❯ Config');
	});
});

describe('the tree', () => {
	test('counts every key of a chunk', async () => {
		const explorer = openExplorer(await example()).press(`${key.home}jj${key.down}k`);
		expect(explorer.selected()).toContain(`▸ ○ ${launch}`);
		expect(explorer.press('p', key.end).selected()).toContain('✔ var.environment');
		expect(explorer.press(key.pageUp, key.pageUp, key.pageUp).selected()).toContain('autoscaling_group');
	});

	test('shows a direct dependency that reduction dropped, marked', async () => {
		expect(
			openExplorer(await example())
				.press('p')
				.screen(),
		).toMatch(/└┄ {2}✔ provider terraform +reduced/);
	});

	test('flips to dependents', async () => {
		expect(
			openExplorer(await example())
				.press('r')
				.screen(),
		).toMatch(/needed by[\s\S]*─▸ ○ module\.app\.terraform_data\.launch_configuration/);
	});

	test('joins resources through hidden plumbing', async () => {
		const screen = openExplorer(await example())
			.press('/launch conf\r')
			.screen();
		expect(screen).toContain('Resources · 7');
		expect(screen).toContain(`└─▸ ✖ ${migration}`);
	});

	test('groups by module, and keeps the selection', async () => {
		const explorer = openExplorer(await example()).press('m');
		expect(explorer.screen()).toMatch(/▸ module\.app +\d+/);
		expect(explorer.selected()).toContain(`▾ ✖ ${migration}`);
	});

	test('marks a shared sub-tree and a cycle rather than repeat them', async () => {
		expect(
			openExplorer(await example(), {rows: 90})
				.press('/autoscaling\rp*')
				.screen(),
		).toMatch(/↑ ✔ .*above/);
		expect(
			openExplorer(await openFixture('cycle-locals-0.13.7'))
				.press('*')
				.screen(),
		).toMatch(/↻ null_resource\.policy +cycle/);
	});

	test('keeps the node selected through the steps, and marks what each added', async () => {
		const explorer = openExplorer(await example()).press('[[[');
		expect(explorer.screen()).toContain('❯ Reference');
		expect(explorer.selected()).toContain(`▾ ~ ${migration}`);
		expect(explorer.screen()).toContain('├─▸ + module.database.terraform_data.postgres');
		expect(explorer.press('['.repeat(9)).selected()).toContain(`+ ${migration} (expand)`);
		expect(explorer.press(']'.repeat(12)).selected()).toContain(`▾ ✖ ${migration}`);
	});

	test('shows the nodes that a step removed, and explains the step', async () => {
		const explorer = openExplorer(await openFixture('stack-target-1.5.7'), wide).press('[[[', key.shiftTab);
		expect(explorer.selected()).toMatch(/Targets −2 −7→/);
		expect(explorer.screen()).toMatch(/ − \S*(var|local|output|terraform_data)\./);
		expect(explorer.screen()).toContain('Removes what -target does not ask for');
	});
});

describe('questions', () => {
	test('w tells why one node waits for another, and each hop opens', async () => {
		const explorer = openExplorer(await example()).press('wpostgres\r');
		expect(explorer.screen()).toMatch(/waits for module\.database\.terraform_data\.postgres\W+directly/);
		expect(explorer.press(key.end, 'k', 'o').selected()).toContain(`ReferenceTransformer: "${migration}"`);
		expect(explorer.press('b').screen()).toContain('╭ Why');
	});

	test('H gives the history of a node', async () => {
		const screen = openExplorer(await example())
			.press('H')
			.screen();
		expect(screen).toContain(`History of ${migration}`);
		expect(screen).toMatch(/line \d+ +added by Config/);
	});

	test('P pins a graph and D compares another with it', async () => {
		const screen = openExplorer(await example())
			.press('[[[[P]D')
			.screen();
		expect(screen).toContain('after ModuleExpansion');
		expect(screen).toContain('Edges: +25 −0');
	});

	test('n steps through the problems', async () => {
		const explorer = openExplorer(await example()).press('/vpc\rn');
		expect(explorer.selected()).toContain(`▾ ✖ ${migration}`);
		expect(explorer.screen()).toContain('Problem 1 of 1');
	});
});
