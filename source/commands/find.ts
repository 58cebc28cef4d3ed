import {dim, row} from '../present/row.ts';
import {matchSpans} from '../present/search/matches.ts';
import {count} from '../present/words.ts';
import {searchIndexOf} from '../query/search/search.ts';
import {defineCommand, wholeNumber} from './command.ts';

export const find = defineCommand({
	operands: 'QUERY...',
	does: 'Fuzzy search over every node in the log',
	about: `Words may come in any order, shortened or misspelt. Removed nodes are found too,
and so is a resource by an id that the console printed for it.`,
	flags: {limit: {value: 'N', help: 'Show up to N matches, and not 20'}},
	examples: ['tftrace find trace.log lanch conf --limit 5'],
	async run({read, flags, guard, operands}) {
		const limit = wholeNumber(flags.limit ?? '20', 'limit');
		const trace = await read();
		const query = operands.join(' ');
		const {matches, terms} = searchIndexOf(trace).search(query, limit);
		return {
			answer: {
				rows: () =>
					matches.map(({group: {address, kind, nodes}, instance, id}) =>
						row(
							matchSpans(instance?.address.instance ?? address, terms, guard),
							dim(`  ${kind}${nodes.length > 1 ? `, ${count(nodes.length, 'node')}` : ''}`),
							id && dim(`  id ${id.text}`),
						),
					),
				json: () => ({
					matches: matches.map(({group: {address, kind, nodes}, id}) => ({name: address, kind, nodes, id: id?.text})),
				}),
			},
			problem: matches.length === 0 ? `No node in ${trace.name} matches "${query}".` : undefined,
		};
	},
});
