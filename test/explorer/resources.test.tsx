import {describe, expect, test} from 'vitest';
import {applyOf, banner, logOf, record, step} from '../answers/synthetic.ts';
import {key, openExplorer} from '../helpers/explorer.tsx';
import {fixtureText, openFixture, openPath, openText} from '../helpers/logs.ts';

const example = () => openPath('examples/web-stack.log');
const wide = {columns: 160, rows: 45};

describe('a finished graph', () => {
	test('lists resources with their action, state and time, and no plumbing', async () => {
		const explorer = openExplorer(await example(), wide);
		expect(explorer.screen()).toMatchSnapshot();
		expect(explorer.pane('Resources')).not.toMatch(/expand|provider|var\./);
	});

	test('shows plumbing on p, on an unfinished step, and for a jump to it', async () => {
		const explorer = openExplorer(await example(), wide);
		expect(explorer.press('p').pane('Nodes')).toContain('provider terraform');
		expect(explorer.press('p[').pane('Nodes')).toContain('provider terraform');
		expect(explorer.press(']').screen()).toContain('╭ Resources');
		expect(explorer.press('/var.environment\r').selected()).toContain('var.environment');
	});

	test('shows plumbing that is the culprit among the resources', async () => {
		const explorer = openExplorer(await openFixture('variable-validation-1.9.8-merged'), wide);
		expect(explorer.selected()).toMatch(/✖ module\.\S+\.var\./);
	});

	test.each(['stack-0.11.14', 'stack-0.12.31', 'stack-1.5.7', 'stack-tofu-1.11.5'])(
		'has the same instances in the plan and the apply of %s',
		async name => {
			const explorer = openExplorer(await openFixture(name), wide);
			const counts = () => explorer.pane('Resources').match(/×\d+/g);
			const applied = counts();
			expect(applied).not.toBeNull();
			while (!/Steps · plan[\s\S]*times of the plan walk/.test(explorer.press('[').screen()))
				expect(explorer.screen()).not.toContain('This is the first step');
			expect(counts()?.sort()).toEqual(expect.arrayContaining(applied ?? []));
		},
	);
});

test('a resource that the plan leaves alone reads no-op', async () => {
	const pane = openExplorer(await openPath('examples/shop.log.gz'), wide).pane('Resources');
	expect(pane).toMatch(/aws_vpc\.main +no-op +│/);
	expect(pane).toMatch(/aws_nat_gateway\.main +create +\d/);
});

test('a narrow step list cuts no remark in two', async () => {
	const explorer = openExplorer(await openFixture('many-instances-1.15.5'), {columns: 80, rows: 40});
	expect(explorer.pane('Steps')).toMatch(/\d+ not dumped/);
	expect(explorer.press(key.shiftTab).pane('Steps')).toMatch(/\d+ need TF_GRAPH_TRACE=1/);
});

describe('instances', () => {
	test('are under their resource in natural order, counted by state', async () => {
		const explorer = openExplorer(await openFixture('many-instances-1.15.5'), wide).press(key.home);
		const pane = explorer.pane('Resources');
		expect(pane).toContain('200 instances: 200 failed');
		expect(Array.from(pane.matchAll(/\[(\d+)]/g), ([, index]) => Number(index)).slice(0, 12)).toEqual([
			0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
		]);
	});

	test('an address without keys stands for them all, and one with keys for itself', async () => {
		const explorer = openExplorer(await example(), wide);
		expect(explorer.press('/subnet\rY41').selected()).toMatch(/subnet ×2/);
		expect(explorer.copied()).toBe('module.network.terraform_data.subnet');
		expect(explorer.press('/subnet 1\rY41').copied()).toBe('module.network.terraform_data.subnet[1]');
	});

	test('Enter lands on one from the Time view, and from the plan graph, which does not hold it', async () => {
		const explorer = openExplorer(await example(), wide);
		const instance = '✔ module.network.terraform_data.subnet[1]';
		expect(explorer.press('3/subnet[1]\r\r').selected()).toContain(instance);
		while (!explorer.press('[').screen().includes('times of the plan walk'));
		expect(explorer.press('/subnet 0\r').selected()).toContain('subnet[0]');
		expect(explorer.screen()).toContain('Steps · plan');
	});
});

describe('where it opens', () => {
	test('a plan with no failure, on its most consequential change', async () => {
		expect(openExplorer(await openFixture('pair-b'), wide).selected()).toContain(' replace ');
	});

	test('a cycle, on the graph that has the loop, though an earlier one was finished', async () => {
		const refusal = [record('ERROR', 'Graph validation failed. Graph:'), '', 't.a', '  t.b', 't.b', '  t.a', ''];
		const looped = step('DestroyEdge', {'t.a': ['t.b'], 't.b': ['t.a']});
		const next = record('DEBUG', 'Building and walking apply graph for NormalMode plan');
		const trace = await openPath(logOf(banner('apply'), applyOf({'t.a': ['t.b']}), next, looped, refusal));
		expect(openExplorer(trace, wide).press('d').pane('Drawing')).toMatch(/◆─╮ ↻ +t\.a .*\n.*◇▶╯ ↻ +t\.b/);
	});

	test('the Time view, on the longest work', async () => {
		const explorer = openExplorer(await openPath('examples/shop.log.gz'), {columns: 80, rows: 24});
		expect(explorer.press('3').selected()).toBe('★ module.network.aws_nat_gateway.main 13.1s');
	});

	test('console output alone, on its error or else its changes', async () => {
		const plan = [
			'Terraform will perform the following actions:',
			'',
			'  # aws_vpc.main will be created',
			'  + resource "aws_vpc" "main" {',
			'    }',
			'',
			'Plan: 1 to add, 0 to change, 0 to destroy.',
			'',
		].join('\n');
		expect(openExplorer(await openText(plan)).screen()).toMatch(/create +aws_vpc\.main/);
		const error = 'Error: creating VPC: quota exceeded\n\n  with aws_vpc.main,\n  on main.tf line 1, in resource:\n';
		expect(openExplorer(await openText(`${plan}\n${error}`)).selected()).toContain('quota exceeded');
	});
});

describe('runs and units', () => {
	test('at 80 columns the header names the failed unit, also while another is shown', async () => {
		const explorer = openExplorer(await openFixture('terragrunt'), {columns: 80, rows: 24});
		const verdict = () => explorer.screen().split('\n')[1];
		expect(verdict()).toMatch(/^ billing ✖ failed: .* \(line \d+\)/);
		expect(explorer.press('u').selected()).toMatch(/billing.*failed/);
		explorer.press('j\r');
		expect(verdict()).toMatch(/^ ✖ failed: billing · .* showing \w+/);
		expect(explorer.press('bq').screen()).toContain(' billing ✖ failed');
	});

	test('u lists the runs of a file, and Enter opens one', async () => {
		const log = fixtureText('postcondition-1.15.5') + fixtureText('queue-unlimited');
		const explorer = openExplorer(await openText(log), wide);
		expect(explorer.screen()).toContain('1 other run in trouble');
		expect(explorer.press('u').selected()).toMatch(/^2 apply .* completed/);
		expect(explorer.press('k\r').selected()).toContain('✖');
	});
});

describe('while a finished file loads', () => {
	async function halfRead() {
		const log = fixtureText('queue-limited');
		const trace = await openText(log.slice(0, log.indexOf('\n', log.lastIndexOf('starting visit') - 20_000)));
		trace.isLive = true;
		const explorer = openExplorer(trace, wide);
		Object.assign(explorer.log, {loading: 0.5});
		return explorer;
	}

	test('nothing reads as running', async () => {
		const explorer = await halfRead();
		for (const keys of ['1', '2', '3', '5', '6', '1u', '/sleep'])
			expect(explorer.press(keys).screen()).not.toMatch(/running|◐|at work|unfinished/i);
		explorer.escape().log.loading = undefined;
		expect(explorer.screen()).toContain('◐ running');
	});

	test('keys typed ahead wait for a small file, but Ctrl-C does not', async () => {
		const explorer = openExplorer(await example());
		Object.assign(explorer.log, {loading: 0.5, holdsKeys: true});
		explorer.press('/launch conf\ry').screen();
		expect(explorer.effects).toEqual([]);
		Object.assign(explorer.log, {loading: undefined, holdsKeys: false});
		explorer.screen();
		expect(explorer.copied()).toContain('apply graph');
		Object.assign(explorer.log, {loading: 0.5, holdsKeys: true});
		expect(explorer.press('y\x03').effects.slice(1)).toEqual([{kind: 'quit'}]);
	});

	test('choosing a view leaves the selection to the verdict', async () => {
		const explorer = openExplorer(await example());
		explorer.log.loading = 0.5;
		explorer.press('3').log.loading = undefined;
		expect(explorer.screen()).toContain('╭ Phases');
		expect(explorer.press('1').selected()).toContain('✖ module.database.terraform_data.migration');
	});
});

test('going back restores where a pane was scrolled to', async () => {
	const explorer = openExplorer(await openFixture('many-instances-1.15.5')).press(key.home, key.pageDown.repeat(3));
	explorer.screen();
	const before = explorer.press('kkk').screen();
	explorer.press('/[190]\r').screen();
	expect(explorer.press('b').screen()).toBe(before);
});

describe('d', () => {
	test('draws each dependency once, and selects like the tree', async () => {
		const explorer = openExplorer(await example(), wide).press('/autoscaling\rd');
		const names = explorer.pane('Drawing').match(/(?<=terraform_data\.)\w+/g);
		expect(names?.join(' ')).toBe('autoscaling_group launch_configuration image migration postgres subnet vpc');
		expect(explorer.pane('Drawing')).toMatch(/├─.*image[\s\S]*★ \S*postgres/);
		expect(explorer.press(key.end).selected()).toContain('terraform_data.vpc');
		expect(explorer.pane('module.network.terraform_data.vpc')).toContain('done');
		expect(explorer.pane('Drawing')).toContain('autoscaling_group');
		expect(explorer.press('\rr').pane('Drawing')).toMatch(/needed by 5 resources.*\n.*vpc/);
		expect(explorer.press('b').pane('Drawing')).toContain('depends on 6 resources');
		expect(explorer.press('d').pane('Resources')).not.toBe('');
		expect(explorer.selected()).toContain('terraform_data.vpc');
	});

	test('draws plumbing on p, and has an ASCII form', async () => {
		const explorer = openExplorer(await example(), {...wide, unicode: false}).press('dp');
		expect(explorer.screen()).toContain('provider terraform');
		expect(explorer.screen()).toMatch(/^[ -~\n]+$/);
		expect(explorer.screen()).not.toMatch(/\?.*\n/);
	});
});

test('wide lanes take their room from the action, and not from the name', async () => {
	const explorer = openExplorer(await openPath('examples/shop.log.gz'), {columns: 80, rows: 24});
	expect(explorer.press('/aws_vpc\rdr').pane('Drawing')).toMatch(/aws_eip\.nat +create/);
	expect(explorer.press('p').pane('Drawing')).toMatch(/module\.network\.aws_eip\.nat +│/);
});
