import {describe, expect, it} from 'vitest';
import {sidesAnswer} from '../../source/present/graph/comparison.ts';
import {changesAt, movedAway} from '../../source/query/changes/plan.ts';
import {defaultStep} from '../../source/query/graph/choose.ts';
import {text} from '../helpers/cli.ts';
import {openText, tempFile} from '../helpers/logs.ts';
import {
	answerIn,
	byAddress,
	fixture,
	guard,
	inputs,
	type Listed,
	listedFrom,
	logOf,
	planLines,
	truthOf,
} from './recorded.ts';

const current = ['1.5.7', '1.15.5', 'tofu'];
const reasonPlans = current.map(version => `reasons-${version}`);
const plans = ['old-0.12.31', ...reasonPlans, ...current.map(version => `estate-${version}`)];

/** An action as `terraform show -json` spells it. */
function spelt({action, order}: Listed): string {
	if (action === 'replace') return order === 'create first' ? 'create,delete' : 'delete,create';
	return action === 'none' ? 'no-op' : action;
}

const trueActions = (name: string) =>
	Object.fromEntries(truthOf(name).map(each => [each.address, each.actions.join()]));
const withoutIdle = (actions: Record<string, string>) =>
	Object.fromEntries(Object.entries(actions).filter(([, action]) => action !== 'no-op'));

describe.each(['trace', 'console'] as const)('from the %s', input => {
	it.each(plans)('%s has the actions, moves and imports of terraform show -json', async name => {
		const changes = await listedFrom(inputs[input](name));
		expect(byAddress(changes, spelt)).toEqual(trueActions(name));
		const truth = truthOf(name);
		expect(byAddress(changes, ({movedFrom}) => movedFrom)).toEqual(
			Object.fromEntries(truth.map(({address, movedFrom}) => [address, movedFrom ?? null])),
		);
		if (input === 'trace')
			expect(changes.flatMap(({importId}) => importId ?? [])).toEqual(truth.flatMap(({importId}) => importId ?? []));
	});

	it.each(reasonPlans)('%s gives the reasons of terraform show -json', async name => {
		const kinds: Record<string, string | undefined> = {
			replace_by_request: 'requested',
			replace_by_triggers: 'triggered',
			delete_because_no_resource_config: 'block removed',
			delete_because_count_index: 'key removed',
			delete_because_each_key: 'key removed',
			delete_because_no_module: 'module removed',
			read_because_config_unknown: 'unknown arguments',
			read_because_dependency_pending: 'dependency changes',
			...(input === 'console' && {replace_because_tainted: 'tainted', replace_because_cannot_update: 'forced'}),
		};
		const told = truthOf(name).filter(({reason = '', actions}) => kinds[reason] && actions[0] !== 'forget');
		const reasons = byAddress(await listedFrom(inputs[input](name)), change => change.reasons[0]?.kind);
		expect(told.length).toBeGreaterThan(10);
		expect(reasons).toMatchObject(Object.fromEntries(told.map(({address, reason = ''}) => [address, kinds[reason]])));
	});
});

it.each(reasonPlans)('%s names the attributes that force a replacement, once the console is merged', async name => {
	const forced = truthOf(name).filter(({reason}) => reason === 'replace_because_cannot_update');
	expect(byAddress(await listedFrom(inputs.merged(name)), ({attributes}) => attributes)).toMatchObject(
		Object.fromEntries(forced.map(({address, forcing}) => [address, forcing])),
	);
});

it('says that the log alone does not tell what forces a replacement', async () => {
	const reasons = byAddress(await listedFrom(inputs.trace('reasons-1.15.5')), ({reason}) => reason);
	expect(reasons['local_file.script']).toBe('the log does not tell which attribute forces it');
	expect(reasons['null_resource.image']).toContain('inherits create_before_destroy from terraform_data.server');
});

it.each(reasonPlans)('%s tells an object that was deleted outside from a new one', async name => {
	const created = (await listedFrom(inputs.trace(name))).filter(({action}) => action === 'create');
	expect(byAddress(created, ({reasons}) => reasons[0]?.kind)).toEqual({
		'local_file.vanished': 'deleted outside',
		'terraform_data.keyed["key 2"]': undefined,
		'terraform_data.new_name[2]': undefined,
	});
});

it.each(['old-0.12.31', 'reasons-1.15.5'])('reads the saved plan of %s from its apply', async name => {
	const changes = await listedFrom(inputs.trace(`${name}-apply`));
	expect(byAddress(changes, spelt)).toEqual(withoutIdle(trueActions(name)));
	expect(new Set(changes.map(({applied}) => applied))).toEqual(new Set(['done']));
});

it("takes a saved plan's reasons from the run that made it", async () => {
	const changes = await listedFrom(inputs.trace('reasons-1.15.5') + inputs.trace('reasons-1.15.5-apply'));
	expect(changes.find(({address}) => address === 'terraform_data.restart')).toMatchObject({
		reason: 'replace_triggered_by',
		cause: 'terraform_data.settings',
		applied: 'done',
	});
});

it('reads -json output', async () => {
	const changes = await listedFrom(fixture('console/reasons-1.15.5.jsonl'));
	const fromText = await listedFrom(inputs.console('reasons-1.15.5'));
	const facts = ({action, movedFrom}: Listed) => [action, movedFrom];
	expect(byAddress(changes, facts)).toEqual(byAddress(fromText, facts));
	expect(byAddress(changes, ({reason}) => reason)).toMatchObject({'terraform_data.tainted': 'tainted'});
});

describe('at debug level', () => {
	it('takes no instance for updated because the lines that plan it are cut off', async () => {
		const whole = inputs.debug('estate-1.15.5');
		const tail = whole.slice(whole.lastIndexOf('\n', whole.indexOf('building apply graph')) + 1);
		const guessed = (await listedFrom(tail)).filter(({action}) => action === 'update');
		expect(tail).not.toBe(whole);
		expect(guessed).toEqual([]);
	});

	it.each(['estate-1.5.7', 'estate-1.15.5', 'estate-tofu'])("%s is read from the apply graph's nodes", async name => {
		expect(byAddress(await listedFrom(inputs.debug(name)), spelt)).toEqual(trueActions(name));
	});

	it('marks as inferred an update that may be something else', async () => {
		const changes = await listedFrom(inputs.debug('reasons-1.15.5'));
		const truth = trueActions('reasons-1.15.5');
		const wrong = changes.filter(change => spelt(change) !== truth[change.address]);
		expect(byAddress(wrong, ({action, inferred}) => [action, inferred])).toEqual({
			'local_file.vanished': ['update', true],
		});
	});

	it.each(['old-0.12.31', 'reasons-1.15.5'])('the apply of %s gives every action', async name => {
		expect(byAddress(await listedFrom(inputs.debug(`${name}-apply`)), spelt)).toEqual(withoutIdle(trueActions(name)));
	});
});

it("gives the same actions from Terraform 0.11's apply as from its console", async () => {
	const action = (change: Listed) => [change.action, change.attributes];
	const shown = byAddress(await listedFrom(inputs.console('old-0.11.14')), action);
	expect(byAddress(await listedFrom(inputs.trace('old-0.11.14-apply')), action)).toEqual(shown);
	expect(shown).toMatchObject({
		'module.unit.null_resource.server[1]': ['replace', ['triggers']],
		'null_resource.fewer[1]': ['delete', []],
		'data.null_data_source.unknown': ['read', []],
	});
});

it('does not call a plan whole when the log ends inside it', async () => {
	const log = inputs.trace('reasons-1.15.5');
	const shown = guard.plain(answerIn(await openText(log.slice(0, log.lastIndexOf('writeChange')))).rows());
	expect(shown).toContain('only a part of this plan');
});

it('gives a node the action of its instances, and leads from an old address to the new one', async () => {
	const trace = await openText(inputs.trace('reasons-1.15.5'));
	const [run] = trace.store.runs;
	const actionAt = (name: string) => run && changesAt(trace, run, trace.store.nodes.intern(name))[0]?.action;
	expect(actionAt('terraform_data.counted (expand)')).toBe('delete');
	expect(actionAt('terraform_data.counted[0]')).toBeUndefined();
	expect(actionAt('terraform_data.asked (destroy)')).toBe('replace');
	expect(run && movedAway(trace, run, 'terraform_data.old_name[1]').map(({node}) => node.name)).toEqual([
		'terraform_data.new_name[1]',
	]);
});

it('shows the actions that differ between two logs', async () => {
	const sideOf = async (actions: Record<string, string>) => {
		const trace = await openText(logOf('plan', planLines({'a_x.one': [], 'a_x.two': [], 'a_x.same': []}, actions)));
		const step = defaultStep(trace);
		if (!step) throw new Error('The log has no graph.');
		return {trace, step};
	};
	const answer = sidesAnswer(
		await sideOf({'a_x.one': 'Update', 'a_x.two': 'Create', 'a_x.same': 'Update'}),
		await sideOf({'a_x.one': 'DeleteThenCreate', 'a_x.two': 'NoOp', 'a_x.same': 'Update'}),
	);
	expect(guard.plain(answer.rows())).toContain(
		'Planned differently\n  a_x.one  update → replace\n  a_x.two  create → no change\n',
	);
});

it("reads a deposed object, drift, and a heading in unknown words by its block's mark", async () => {
	const changes = await listedFrom(`a_x.disk: Refreshing state... [id=1]

Note: Objects have changed outside of Terraform

  # a_x.disk has changed
  ~ resource "a_x" "disk" {
      ~ size = 8 -> 9
    }

Terraform will perform the following actions:

  # a_x.disk will be updated in-place
  ~ resource "a_x" "disk" {
      ~ size = 9 -> 8
    }

  # a_x.disk (deposed object 1a2b3c4d) will be destroyed
  # (left over from a partially-failed replacement of this instance)
  - resource "a_x" "disk" {
      - size = 4 -> null
    }

  # a_x.host will be reborn
+/- resource "a_x" "host" {
      ~ zones = [
          ~ "a" -> (known after apply), # forces replacement
        ]
    }

Plan: 1 to add, 1 to change, 2 to destroy.
`);
	expect(changes.map(change => [change.address, change.deposed, spelt(change), change.reason])).toEqual([
		['a_x.host', null, 'create,delete', 'zones is not known until apply; create_before_destroy'],
		['a_x.disk', '1a2b3c4d', 'delete', 'left over from a replacement'],
		['a_x.disk', null, 'update', 'size changed outside Terraform'],
	]);
});

it('compares the plans of two console outputs, which have no graph', () => {
	const consoleOf = (words: string) =>
		tempFile(`  # a_x.disk ${words}\n\nPlan: 1 to add, 0 to change, 1 to destroy.\n`);
	expect(text('diff', consoleOf('will be updated in-place'), consoleOf('must be replaced'))).toContain(
		'a_x.disk  update → replace',
	);
});
