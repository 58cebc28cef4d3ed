import {expect, test} from 'vitest';
import {LineRole, roleOf} from '../../source/store/line-marks.ts';
import {fixtureText, openFixture} from '../helpers/logs.ts';
import {modelOf} from './model.ts';

const names = [
	'stack-0.11.14',
	'stack-0.12.31',
	'cycle-locals-0.13.7',
	'for-each-unknown-1.3.9',
	'stack-1.5.7',
	'stack-debug-1.5.7',
	'stack-tofu-1.11.5',
	'postcondition-1.15.5',
	'prevent-destroy-1.15.5-json',
	'http-calls',
	'terragrunt',
];

test.each(names)('the model of %s', async name => {
	await expect(modelOf(await openFixture(name))).toMatchFileSnapshot(`models/${name}.txt`);
});

test.each(names)('every dump in %s belongs to exactly one step', async name => {
	const header = /Graph after step|with new graph:|Completed graph transform:|Graph validation failed/;
	const headers = fixtureText(name)
		.split('\n')
		.flatMap((line, index) => (header.test(line) ? [index + 1] : []));
	const {store} = await openFixture(name);
	const dumps = store.allRuns
		.flatMap(run => run.builds)
		.flatMap(build => build.steps.flatMap(({dump}) => dump?.line ?? []));
	expect(dumps.sort((a, b) => a - b)).toEqual(headers);
});

test('each line is marked as a record or a row of a dump', async () => {
	const {store} = await openFixture('stack-1.5.7');
	for (const [index, line] of fixtureText('stack-1.5.7').split('\n').entries()) {
		const role = roleOf(store.marks.get(index + 1));
		if (/^\d{4}-/.test(line)) expect(role).toBe(LineRole.record);
		else if (/ - \*?terraform\.\w+$/.test(line)) expect(role).toBe(LineRole.dump);
	}
});
