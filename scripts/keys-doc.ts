import {writeFileSync} from 'node:fs';
import {argv} from 'node:process';
import {groupBy} from '../source/store/groups.ts';
import {bindings, keyLabel, marks} from '../source/ui/keys.ts';

const table = (heading: string, columns: string, rows: string[][]) =>
	[`## ${heading}`, '', columns, '|---|---|', ...rows.map(cells => `| ${cells.join(' | ')} |`), ''].join('\n');

export function keysDoc(): string {
	const sections = Array.from(
		groupBy(bindings, ({section}) => section),
		([section, own]) =>
			table(
				section,
				'| Key | What it does |',
				own.map(({keys, does}) => [keys.map(key => `\`${keyLabel(key)}\``).join(' '), does]),
			),
	);
	return [
		'# Keys\n',
		'<!-- Made from source/ui/keys.ts by `npm run docs`. Edit the table there. -->\n',
		'`?` shows this list in the explorer. In the search and in prompts, letters type themselves. In a menu, a digit chooses its item. `Ctrl-Z` suspends the whole job, as it does in a shell.\n',
		...sections,
		table(
			'Marks',
			'| Mark | Meaning |',
			marks.map(([mark, meaning]) => [`\`${mark}\``, meaning]),
		),
	].join('\n');
}

if (argv[2]) writeFileSync(argv[2], keysDoc());
