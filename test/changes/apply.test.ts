import {describe, expect, it} from 'vitest';
import {culpritRows} from '../../source/present/changes/culprits.ts';
import {plannedRows} from '../../source/present/changes/story.ts';
import {culpritOf} from '../../source/query/changes/culprits.ts';
import {openExplorer} from '../helpers/explorer.tsx';
import {openText} from '../helpers/logs.ts';
import {byAddress, guard, inputs, listedFrom, logOf, planLines, visitLines} from './recorded.ts';

const applyStart = [
	'[INFO]  backend/local: apply calling Apply',
	'[DEBUG] Building and walking apply graph for NormalMode plan',
	'[DEBUG] Starting graph walk: walkApply',
];
const failure = (name: string, message: string) => `[ERROR] vertex ${JSON.stringify(name)} error: ${message}`;
const begins = (address: string, action: string) => `[DEBUG] ${address}: applying the planned ${action} change`;
const creates = (address: string, ...inside: string[]) =>
	visitLines(address, 'NodeApplyableResourceInstance', begins(address, 'Create'), ...inside);
const deletes = (address: string, ...inside: string[]) =>
	visitLines(`${address} (destroy)`, 'NodeDestroyResourceInstance', begins(address, 'Delete'), ...inside);
const surprise = (address: string, ...problems: string[]) => [
	`[WARN]  Provider "a" produced an unexpected new value for ${address}, but we are tolerating it because …`,
	'    The following problems may be the cause of any confusing errors from downstream operations:',
	...problems.map(problem => `      - ${problem}`),
];

async function runOf(text: string) {
	const trace = await openText(text);
	const [run] = trace.store.runs;
	if (!run) throw new Error('The log has no run.');
	return {trace, run};
}

const storyOf = async (text: string, address: string) => {
	const {trace, run} = await runOf(text);
	return guard.plain(plannedRows(trace, run, trace.store.nodes.intern(address), {guard})).replace(/ · line \d+/g, '');
};

/** What is said of the log's last error. */
async function explanationOf(lines: readonly string[]): Promise<string> {
	const {trace, run} = await runOf(logOf('apply', lines));
	const error = run.errors.at(-1);
	const culprit = error && culpritOf(trace, run, error);
	return culprit ? guard.plain(culpritRows(trace, run, culprit)) : '';
}

describe('after an apply that stops', () => {
	const replaced = ['whole', 'half', 'lost', 'kept', 'open', 'waiting'].map(name => [
		`a_x.${name}`,
		'DeleteThenCreate',
	]);
	const log = logOf('apply', [
		...planLines({}, Object.fromEntries(replaced)),
		...applyStart,
		...deletes('a_x.whole'),
		...creates('a_x.whole'),
		...deletes('a_x.half'),
		...deletes('a_x.lost'),
		...creates('a_x.lost', failure('a_x.lost', 'quota')),
		...deletes('a_x.kept', failure('a_x.kept (destroy)', 'in use')),
		...deletes('a_x.open').slice(0, 2),
		...deletes('a_x.waiting').slice(0, 1),
	]);

	it('tells how far each change got', async () => {
		expect(byAddress(await listedFrom(log), ({applied}) => applied)).toEqual({
			'a_x.whole': 'done',
			'a_x.half': 'half done',
			'a_x.lost': 'failed',
			'a_x.kept': 'failed',
			'a_x.open': 'begun',
			'a_x.waiting': 'not reached',
		});
	});

	it('says that the old object is gone only where it is', async () => {
		expect(await storyOf(log, 'a_x.lost')).toContain('failed: the old object is gone');
		expect(await storyOf(log, 'a_x.kept')).not.toContain('is gone');
	});
});

describe('an error whose cause is another resource', () => {
	it('shows that cause in the list of problems, though another error leads', async () => {
		const log = logOf('apply', [
			...planLines({'a_x.topic': ['a_x.group'], 'a_x.group': []}, {'a_x.topic': 'Create'}),
			...applyStart,
			failure('a_x.first', 'not found'),
			...surprise('a_x.group', '.days: was cty.NumberIntVal(30), but now cty.NumberIntVal(7)'),
			failure('a_x.topic', 'Provider produced inconsistent final plan'),
			failure('a_x.last', 'refused'),
		]);
		const explorer = openExplorer(await openText(log));
		expect(explorer.screen()).toContain('1 of 3 problems');
		expect(explorer.press('2').pane('Problems')).toMatch(/a_x\.topic .*\n│ +└ It depends on a_x\.group, whose days/);
		const selections = [...'jjkk'].map(key => /a_x\.\w+/.exec(explorer.press(key).selected())?.[0]);
		expect(selections).toEqual(['a_x.topic', 'a_x.last', 'a_x.topic', 'a_x.first']);
	});

	it('names the dependency and the attribute behind an inconsistent final plan', async () => {
		const explanation = await explanationOf([
			...planLines(
				{'a_x.topic': ['local.name', 'a_x.noisy'], 'local.name': ['a_x.group'], 'a_x.group': [], 'a_x.noisy': []},
				{'a_x.topic': 'Create'},
			),
			...applyStart,
			...surprise('a_x.unrelated', '.size: was cty.NumberIntVal(1), but now cty.NumberIntVal(2)'),
			...surprise('a_x.noisy', '.tags: was null, but now cty.MapValEmpty(cty.String)'),
			...surprise(
				'a_x.group',
				'.key: was null, but now cty.StringVal("")',
				'.days: was cty.NumberIntVal(30), but now cty.NumberIntVal(7)',
			),
			failure('a_x.topic', 'Provider produced inconsistent final plan'),
		]);
		expect(explanation).toMatch(/^It depends on a_x\.group, whose days came back .*\n$/);
	});

	it.each([
		['CreateThenDelete', /create_before_destroy, which it inherits from a_x\.profile/],
		['DeleteThenCreate', /^$/],
	])('explains "already exists" by the order of a %s', async (action, expected) => {
		const explanation = await explanationOf([
			'[TRACE] ForcedCBDTransformer: "a_x.role (expand)" has CBD descendant "a_x.profile (expand)"',
			...planLines({}, {'a_x.role': action}),
			...applyStart,
			failure('a_x.role', 'role task already exists'),
		]);
		expect(explanation).toMatch(expected);
	});

	it.each([
		['DeleteThenCreate', /^provider\.k is configured from a_x\.cluster, which is replaced/],
		['Update', /^$/],
	])('explains a refused connection by the %s of what configures the provider', async (action, expected) => {
		const [announcement = '', ...plan] = planLines(
			{'provider["example/k"]': ['local.host'], 'local.host': ['a_x.cluster'], 'a_x.cluster': []},
			{'a_x.cluster': action},
		);
		const explanation = await explanationOf([
			announcement,
			'[DEBUG] ProviderTransformer: "k_map.auth (expand)" (*terraform.nodeExpand) needs provider["example/k"]',
			...plan,
			failure('k_map.auth', 'dial tcp 127.0.0.1:80: connect: connection refused'),
		]);
		expect(explanation).toMatch(expected);
	});
});

describe("a resource's story", () => {
	it('gives its action and its chain of causes', async () => {
		expect((await storyOf(inputs.merged('reasons-1.15.5'), 'terraform_data.reader')).split('\n')).toEqual([
			'Planned: replace; the old object is deleted first',
			'  triggers_replace is not known until apply',
			'Because of (inferred from references)',
			'  update   terraform_data.settings',
			'             input changes',
			'  read     └─ data.null_data_source.late',
			'                put off until apply: its dependency changes',
			'  replace     └╌ terraform_data.reader',
			'',
		]);
	});

	it('leads from an old address to the new one', async () => {
		expect(await storyOf(inputs.trace('reasons-1.15.5'), 'terraform_data.old_name')).toBe(
			'Moved to terraform_data.new_name[0]\nMoved to terraform_data.new_name[1]\n',
		);
	});

	it('names what the provider returned changed, even with no plan', async () => {
		const log = logOf('apply', surprise('a_x.disk', '.label: was cty.StringVal("B"), but now cty.StringVal("b")'));
		expect(await storyOf(log, 'a_x.disk')).toBe('label came back from the apply unlike the plan\n');
	});
});

it.each([
	['0.12.31', 'begun'],
	['1.9.8', 'done'],
])('on Terraform %s, a change that ends with no error after an interrupt is %s', async (version, fate) => {
	const stop = '[WARN]  terraform: Stop called, initiating interrupt sequence';
	const lines = [...planLines({}, {'a_x.slow': 'Create'}), ...applyStart, ...creates('a_x.slow', stop)];
	expect((await listedFrom(logOf('apply', lines, version))).map(({applied}) => applied)).toEqual([fate]);
});
