import {writeFileSync} from 'node:fs';
import {argv} from 'node:process';
import {keyLabel, marks} from '../source/ui/keys/help.ts';
import {sections} from '../source/ui/keys/table.ts';

const table = (heading: string, columns: string, rows: string[][]) =>
	[`## ${heading}`, '', columns, '|---|---|', ...rows.map(cells => `| ${cells.join(' | ')} |`), ''].join('\n');

export function keysDoc(): string {
	const tables = sections.map(({title, keys: own}) =>
		table(
			title,
			'| Key | What it does |',
			own.map(({keys, does}) => [keys.map(key => `\`${keyLabel(key)}\``).join(' '), does]),
		),
	);
	return [
		'# Keys\n',
		'<!-- Made by `npm run docs` from source/ui/keys/ and each view. Edit the keys there. -->\n',
		'`?` shows this list in the explorer. In the search and in prompts, letters type themselves. ' +
			'In a menu, a digit chooses its item. `Ctrl-Z` suspends the whole job, as it does in a shell.\n',
		...tables,
		table(
			'Marks',
			'| Mark | Meaning |',
			marks.map(([mark, meaning]) => [`\`${mark}\``, meaning]),
		),
	].join('\n');
}

if (argv[2]) writeFileSync(argv[2], keysDoc());
