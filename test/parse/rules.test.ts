import {expect, test} from 'vitest';
import {Entry, Level} from '../../source/log/entry.ts';
import {type Rules, RuleTable, restOf} from '../../source/parse/rules.ts';

const ignore = () => {};

test.each<[Rules[], string]>([
	[[{'plan: ': ignore}], 'The prefix "plan: " is under 7 characters.'],
	[[{'Starting ': ignore}, {'Starting ': ignore}], 'Two rules have the prefix "Starting ".'],
	[[{'Starting … for': ignore}], 'The key "Starting … for" is none of'],
	[[{'… no colon …': ignore}], 'is none of'],
])('a table refuses a key that it could not serve: %#', (sets, message) => {
	expect(() => new RuleTable(...sets)).toThrow(message);
});

test.each([
	['Starting apply for a.a', 'Starting apply for  → a.a'],
	['Starting graph walk', 'Starting  → graph walk'],
	['a.a has no state', '… has no state → a.a has no state'],
	['a.a["x:y"]: apply errored: why', '…: apply errored: … → why'],
	['Starting', undefined],
	['Stopping everything', undefined],
])('the longest key that fits takes "%s"', (message, expected) => {
	let taken: string | undefined;
	const rule = (key: string): Rules => ({
		[key]: (entry, rest) => {
			taken = `${key} → ${restOf(entry, rest)}`;
		},
	});
	const table = new RuleTable(
		...['Starting ', 'Starting apply for ', '… has no state', '…: apply errored: …'].map(rule),
	);
	const entry = new Entry();
	entry.content = message;
	entry.level = Level.debug;
	expect(table.apply(entry)).toBe(expected !== undefined);
	expect(taken).toBe(expected);
});
