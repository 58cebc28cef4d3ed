import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {bindingsIn, sections} from '../../source/ui/keys/table.ts';
import {Session} from '../../source/ui/running/session.ts';
import {initialState} from '../../source/ui/state.ts';
import {views} from '../../source/ui/views/index.ts';
import {key, openExplorer} from '../helpers/explorer.tsx';
import {fixtureText, openFixture, openPath, openText} from '../helpers/logs.ts';

const example = () => openPath('examples/web-stack.log');

describe('Problems', () => {
	test('a finding opens at its node or at its line', async () => {
		const explorer = openExplorer(await example());
		expect(explorer.press('2o').selected()).toMatch(
			/^4608 .* ERROR vertex "module\.database\.terraform_data\.migration" error/,
		);
		expect(explorer.press('b\r').selected()).toContain('▾ ✖ module.database.terraform_data.migration');
	});

	test('its copy is fit to share, even while secrets are revealed', async () => {
		const log = fixtureText('postcondition-1.15.5').replaceAll('"apply", ', '"apply", "-var", "db=hunter2hunter2", ');
		const explorer = openExplorer(await openText(log));
		for (const keys of ['2Ry', 'Y1', 'Y3']) {
			await explorer.pressAndWait(keys);
			expect(explorer.copied()).toMatch(/postcondition/i);
			expect(explorer.copied()).not.toContain('hunter2');
		}
	});

	test('a failed Terragrunt unit leads, and is named', async () => {
		expect(
			openExplorer(await openFixture('terragrunt'))
				.press('2')
				.selected(),
		).toMatch(/^✖ Error.* billing · line \d+$/);
	});
});

describe('Log', () => {
	test('folds a dump under its header, and opens it on demand', async () => {
		const explorer = openExplorer(await example()).press('4:55\rj');
		expect(explorer.selected()).toMatch(/^56▸ .* 8 lines$/);
		expect(explorer.press('j').selected()).toMatch(/^65 /);
		expect(explorer.press('klj').selected()).toMatch(/^57 module\.app\.terraform_data\.autoscaling_group - /);
		expect(explorer.press('hj').selected()).toMatch(/^65 /);
	});

	test('shows the whole of a line that is opened as evidence', async () => {
		const explorer = openExplorer(await example(), {columns: 80, rows: 24}).press('2o');
		expect(explorer.screen()).toContain('error: local-exec provisioner error');
	});

	test('a line that names a node leads back to it', async () => {
		expect(
			openExplorer(await example())
				.press('4\r')
				.selected(),
		).toContain('▾ ✖ module.database.terraform_data.migration');
	});

	test('filters by level, by source and to the selected node', async () => {
		const explorer = openExplorer(await openFixture('http-calls'));
		expect(explorer.press('4vv').screen()).not.toMatch(/ (TRACE|DEBUG) /);
		expect(explorer.press('xss').screen()).not.toMatch(/\d [A-Z]{4,5} +(?!aws| {2})\S/);
		const rows = explorer
			.press('x1L')
			.screen()
			.split('\n')
			.filter(line => /^│ +\d/.test(line));
		expect(rows.length).toBeGreaterThan(5);
		expect(explorer.screen()).toContain('· aws_cloudwatch_log_stream.unanswered');
		expect(explorer.press(key.end, 'y').copied()).toContain('aws_cloudwatch_log_stream.unanswered');
	});

	test('searches by text or regular expression, and wraps around', async () => {
		const explorer = openExplorer(await openFixture('http-calls')).press('4/Throttl.*Rate\r');
		expect(explorer.screen()).toContain('3 matching lines');
		const first = explorer.selected();
		expect(first).toContain('ThrottlingException');
		expect(explorer.press('n').selected()).not.toBe(first);
		expect(explorer.press('nn').selected()).toBe(first);
		expect(
			explorer
				.press('f')
				.screen()
				.match(/^│ +\d+ /gm),
		).toHaveLength(3);
	});

	test("L includes the provider's lines, which do not name the node", async () => {
		const explorer = openExplorer(await openFixture('http-calls'), {columns: 160}).press('/throttled\rL/Throttling\r');
		expect(explorer.screen()).toContain('3 matching lines');
	});

	test('takes an address with a key as text', async () => {
		expect(
			openExplorer(await example())
				.press('4/subnet[1]\r')
				.selected(),
		).toContain('subnet[1]');
	});

	test('wraps a long line on demand', async () => {
		const explorer = openExplorer(await example(), {columns: 80}).press('4:6\rj');
		expect(explorer.selected()).not.toContain('-no-color');
		expect(explorer.press('w').selected()).toContain('-no-color');
	});

	test('refuses a line that the log lacks', async () => {
		expect(
			openExplorer(await example())
				.press(':99999\r')
				.screen(),
		).toContain('Give a line from 1 to 4634.');
	});
});

test('i lists the providers of the run', async () => {
	const explorer = openExplorer(await openFixture('http-calls')).press('i');
	expect(explorer.pane('Providers')).toMatch(/aws.*5\.100\.0/);
});

describe('keys', () => {
	const bindings = sections.flatMap(({keys}) => keys);

	test('? lists every binding', async () => {
		const screen = openExplorer(await example(), {rows: 160})
			.press('?')
			.screen()
			.replace(/[│\s]+/g, ' ');
		for (const {does} of bindings) expect(screen).toContain(does);
	});

	const repeated = (items: string[]) => items.filter((item, index) => items.indexOf(item) !== index);

	test.each(views)('in $name, no key has two meanings and each hint has its key', view => {
		const state = {...initialState, view: view.name};
		const loaded = {loading: undefined};
		const shared = bindingsIn(state, loaded).filter(binding => !view.keys.includes(binding));
		for (const own of [view.keys, shared]) expect(repeated(own.flatMap(({keys}) => keys))).toEqual([]);
		const hinted = Object.keys(view.hints).flatMap(keys => keys.split(' '));
		expect(bindingsIn(state, loaded).flatMap(({keys}) => keys)).toEqual(expect.arrayContaining(hinted));
	});

	test('no two views give a pane the same id', () => {
		expect(repeated(views.flatMap(({panes}) => Object.keys(panes)))).toEqual([]);
	});

	const names = [...new Set([...bindings.flatMap(({keys}) => keys), 'a', 'e', '6'])];
	const cut = fixtureText('pair-b').slice(0, 30_000);
	test.each([
		['a failure', example],
		['a cycle', () => openFixture('cycle-locals-0.13.7')],
		['units', () => openFixture('terragrunt')],
		['calls', () => openFixture('http-calls')],
		['a debug log', () => openFixture('stack-debug-1.5.7')],
		['a cut log', () => openText(cut)],
		['a banner alone', () => openText(cut.slice(0, cut.indexOf('\n')))],
	])('any keys on %s leave a whole screen', async (_, open) => {
		const trace = await open();
		const sizes = fc.record({columns: fc.integer({min: 40, max: 200}), rows: fc.integer({min: 10, max: 50})});
		const property = fc.property(
			sizes,
			fc.array(fc.constantFrom(...names), {minLength: 40, maxLength: 80}),
			(size, pressed) => {
				const host = {
					look: {colour: false, unicode: true},
					size: () => size,
					log: () => ({trace, loading: undefined}),
					perform: () => undefined,
					redraw: () => {},
				};
				const session = new Session(host, false);
				for (const name of pressed) {
					session.press({name, text: name.length === 1 ? name : undefined});
					const {header, bands, footer} = session.frame();
					expect(
						header.length +
							bands.reduce((sum, [pane]) => sum + (pane ? Math.min(pane.height, pane.lines.length) : 0), 0) +
							footer.length,
					).toBe(size.rows);
				}
			},
		);
		fc.assert(property, {seed: 20_270_102, numRuns: 15});
	});
});

test('a view with nothing in it offers only the keys that do something', async () => {
	const footer = (screen: string) => screen.split('\n').at(-1)?.trim();
	const explorer = openExplorer(await openFixture('queue-unlimited'));
	expect(footer(explorer.press('5').screen())).toBe('? help  q quit');
	expect(footer(explorer.press('2').screen())).toBe('y copy report  ? help  q quit');
	expect(explorer.screen()).toContain('╭ Problems ─');
	expect(footer(explorer.press('6').screen())).toContain('f flat list');
});
