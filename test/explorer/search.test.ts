import fc from 'fast-check';
import {expect, test} from 'vitest';
import {scoreTerm} from '../../source/query/search/fuzzy.ts';
import {marksIn, searchIndexOf} from '../../source/query/search/search.ts';
import {Sieve, Signatures} from '../../source/query/search/signatures.ts';
import {openText} from '../helpers/logs.ts';

const record = (message: string) => `2024-01-01T00:00:00.000Z [TRACE] ${message}\n`;
const names = [
	'aws_instance.web["blue"]',
	'aws_instance.web["green"]',
	'aws_route_table.private',
	'module.asg.aws_launch_configuration.lc',
	'module.asg.var.launch_configuration',
	'module.vpc.aws_subnet.private_subnets',
	'module.vpc.aws_subnet.public_subnets',
	'module.vpc.aws_vpc.main',
	'module.vpc.var.private_subnet_cidrs',
];
const log = [
	record('Terraform version: 1.5.7'),
	record('Completed graph transform *terraform.ConfigTransformer with new graph:'),
	...names.map(name => `  ${name} - *terraform.Node\n`),
	'  ------\n',
	record('Removing "aws_eip.targeted_away (expand)", filtered by targeting.'),
].join('');

test.each([
	['launch conf', 'module.asg.aws_launch_configuration.lc'],
	['conf launch', 'module.asg.aws_launch_configuration.lc'],
	['privsub', 'module.vpc.aws_subnet.private_subnets'],
	['pubsub', 'module.vpc.aws_subnet.public_subnets'],
	['pubilc subent', 'module.vpc.aws_subnet.public_subnets'],
	['ROUTE', 'aws_route_table.private'],
	['module.asg.var.launch_configuration', 'module.asg.var.launch_configuration'],
	['eip', 'aws_eip.targeted_away'],
])('"%s" finds %s first', async (query, address) => {
	expect(searchIndexOf(await openText(log)).search(query).matches[0]?.group.address).toBe(address);
});

test('a key finds its instance, in the one row of its address', async () => {
	const {matches} = searchIndexOf(await openText(log)).search('web green');
	expect(matches.map(({group, instance}) => [group.address, instance?.name])).toEqual([
		['aws_instance.web', 'aws_instance.web["green"]'],
	]);
});

test.each(['zzzz', '(((', 'web zzzz'])('"%s" finds nothing', async query => {
	expect(searchIndexOf(await openText(log)).search(query).matches).toEqual([]);
});

test('an abbreviation marks the starts of the words', () => {
	expect(marksIn('aws_subnet.private_subnets', [{text: 'privsub', corrections: []}])).toEqual([
		[11, 15],
		[19, 22],
	]);
});

test('a signature never rules out a name that fits, nor caps it below its score', () => {
	const text = (letters: string, maxLength: number) =>
		fc.string({unit: fc.constantFrom(...letters), minLength: 1, maxLength, size: 'max'});
	const word = text('abé12', 5);
	const names = fc.array(text('abé12._["', 30), {minLength: 40, maxLength: 40});
	const property = fc.property(
		names,
		word,
		fc.array(word, {maxLength: 2}),
		fc.boolean(),
		(all, typed, corrections, isLoose) => {
			const signatures = new Signatures();
			for (const name of all) signatures.add(name);
			const term = {text: typed, corrections};
			const sieve = new Sieve(signatures, term, isLoose);
			for (const [index, name] of all.entries()) {
				const bit = 1 << (index % 32);
				const ceiling = sieve.sift(index >> 5) & bit ? sieve.ceilingOf(bit) : 0;
				expect(scoreTerm(name, term, isLoose)).toBeLessThanOrEqual(ceiling);
			}
		},
	);
	fc.assert(property, {seed: 7, numRuns: 1000});
});

test.each(['sub', 'privsub', 'subent', 'net 7', 'vpc pub'])(
	'the best few matches of "%s" are the first of all its matches',
	async query => {
		const many = Array.from(
			{length: 600},
			(_, index) => `  ${names[5 + (index % 4)]}_${(index * 7919) % 1009} - *terraform.Node\n`,
		);
		const index = searchIndexOf(await openText(log.replace('  ------', `${many.join('')}  ------`)));
		const scores = (limit: number) => index.search(query, limit).matches.map(({score}) => score);
		expect(scores(3)).toHaveLength(3);
		expect(scores(3)).toEqual(scores(1000).slice(0, 3));
	},
);
