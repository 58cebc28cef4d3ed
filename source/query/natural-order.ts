const longestNumber = 12;

/** Puts `[2]` before `[10]`. A collator would too, at many times the cost. */
export function inNaturalOrder<Item>(items: Iterable<Item>, nameOf: (item: Item) => string): Item[] {
	const sortable = (name: string) => name.replace(/\d+/g, digits => digits.padStart(longestNumber, '0'));
	return Array.from(items, item => ({item, key: sortable(nameOf(item))}))
		.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
		.map(({item}) => item);
}
