import {describe, expect, it} from 'vitest';
import {withoutKeys} from '../../source/terraform/address.ts';
import {openText} from '../helpers/logs.ts';
import {answerIn, byAddress, guard, inputs, listedFrom, logOf, planLines, truthOf} from './recorded.ts';

const causesOf = async (references: Record<string, string[]>, actions: Record<string, string>) =>
	byAddress(await listedFrom(logOf('plan', planLines(references, actions))), ({cause}) => cause);

/** Judges each update and replacement by the ids that the plan's own JSON shows it to hold. */
async function score(name: string, input: keyof typeof inputs) {
	const causes = byAddress(await listedFrom(inputs[input](name)), ({cause}) => cause);
	const tally = {right: 0, rightRoot: 0, wrongInstance: 0, wrong: 0, missed: 0};
	for (const {address, actions, causes: held} of truthOf(name)) {
		const cause = causes[address];
		if (actions.length === 1 && actions[0] !== 'update') continue;
		if (!cause) tally[held.length === 0 ? 'rightRoot' : 'missed']++;
		else if (held.includes(cause)) tally.right++;
		else tally[held.map(withoutKeys).includes(withoutKeys(cause)) ? 'wrongInstance' : 'wrong']++;
	}
	return tally;
}

describe('in nested for_each modules', () => {
	it.each([
		['estate-1.15.5', 'trace', {right: 151, rightRoot: 17, wrongInstance: 8, wrong: 1, missed: 1}],
		['estate-1.15.5', 'merged', {right: 151, rightRoot: 17, wrongInstance: 8, wrong: 1, missed: 1}],
		['estate-1.15.5', 'debug', {right: 152, rightRoot: 17, wrongInstance: 8, wrong: 1, missed: 0}],
		['estate-1.5.7', 'trace', {right: 61, rightRoot: 10, wrongInstance: 2, wrong: 1, missed: 1}],
		['estate-tofu', 'trace', {right: 61, rightRoot: 10, wrongInstance: 2, wrong: 1, missed: 1}],
	] as const)('the causes in %s, from the %s log, are right as often as the docs say', async (name, input, tally) => {
		expect(await score(name, input)).toEqual(tally);
	});
});

it.each(['reasons-1.5.7', 'reasons-1.15.5', 'reasons-tofu'])(
	'%s marks only what no line names as inferred',
	async name => {
		const caused = (await listedFrom(inputs.trace(name))).filter(({cause}) => cause);
		expect(byAddress(caused, ({cause, inferred}) => [cause, inferred])).toEqual({
			'terraform_data.restart': ['terraform_data.settings', false],
			'module.unit["a"].terraform_data.mount[1]': ['module.unit["a"].terraform_data.disk[1]', false],
			'data.null_data_source.late': ['terraform_data.settings', false],
			'terraform_data.reader': ['data.null_data_source.late', true],
			'terraform_data.server': ['null_resource.image', true],
			'data.null_data_source.unknown': ['terraform_data.server', true],
		});
	},
);

it('takes an update as a cause only where the console shows an unknown value', async () => {
	const causeFrom = async (text: string) =>
		byAddress(await listedFrom(text), ({cause}) => cause)['terraform_data.follower'];
	expect(await causeFrom(inputs.trace('reasons-1.15.5'))).toBeNull();
	expect(await causeFrom(inputs.merged('reasons-1.15.5'))).toBe('terraform_data.settings');
});

it('does not follow a reference through a resource that stays as it is', async () => {
	const causes = await causesOf(
		{'a_x.top': [], 'a_x.middle': ['a_x.top'], 'a_x.end': ['a_x.middle']},
		{'a_x.top': 'DeleteThenCreate', 'a_x.middle': 'NoOp', 'a_x.end': 'Update'},
	);
	expect(causes).toEqual({'a_x.top': null, 'a_x.end': null});
});

it('keeps to the module instance, whatever its key holds', async () => {
	const [odd, plain] = ['module.m["a\\"].b"]', 'module.m["b"]'];
	const causes = await causesOf(
		{'module.m.a_x.disk': [], 'module.m.a_x.host': ['module.m.a_x.disk']},
		{
			[`${odd}.a_x.disk`]: 'DeleteThenCreate',
			[`${plain}.a_x.disk`]: 'NoOp',
			[`${odd}.a_x.host`]: 'Update',
			[`${plain}.a_x.host`]: 'Update',
		},
	);
	expect(causes).toMatchObject({[`${odd}.a_x.host`]: `${odd}.a_x.disk`, [`${plain}.a_x.host`]: null});
});

it('still lists every change where a damaged log suggests a loop', async () => {
	const causes = await causesOf(
		{'a_x.one': ['a_x.two'], 'a_x.two': ['a_x.one']},
		{'a_x.one': 'DeleteThenCreate', 'a_x.two': 'DeleteThenCreate'},
	);
	expect(Object.values(causes).filter(cause => cause === null)).toHaveLength(1);
	expect(Object.keys(causes)).toHaveLength(2);
});

it('follows a chain of 5,000, and prints it without growing sideways', async () => {
	const names = Array.from({length: 5000}, (_, index) => `a_x.r${index}`);
	const references = Object.fromEntries(names.map((name, index) => [name, names.slice(Math.max(0, index - 1), index)]));
	const actions = Object.fromEntries(names.map(name => [name, 'DeleteThenCreate']));
	const text = guard.plain(answerIn(await openText(logOf('plan', planLines(references, actions)))).rows());
	expect(text).toContain('a_x.r0 is replaced, which leads to 4,999 more replacements');
	expect(Math.max(...text.split('\n').map(line => line.length))).toBeLessThanOrEqual(80);
});

it('draws the most destructive root first, with like instances folded', async () => {
	const text = guard.plain(answerIn(await openText(inputs.merged('old-0.12.31'))).rows());
	expect(text.split('\n').map(line => line.split(/ {2,}/))).toEqual([
		['trace.log: Terraform 0.12.31 plan'],
		['Plan: 4 to replace, 2 to delete, 1 to create'],
		['null_resource.image is replaced, which leads to 2 more replacements (inferred)'],
		[''],
		['replace', 'null_resource.image', 'triggers forces replacement; inherits create_before_destroy'],
		[
			'replace',
			'└╌ module.unit.null_resource.server[*] ×2',
			'triggers is not known until apply; create_before_destroy',
		],
		['replace', 'null_resource.tainted', 'tainted'],
		['delete', 'null_resource.dropped', 'its block was removed'],
		['delete', 'null_resource.fewer[1]', 'its key left count or for_each'],
		['create', 'null_resource.more[2]'],
		[''],
		['└╌ the cause is inferred from references', '└─ a line names it'],
		[''],
	]);
});
