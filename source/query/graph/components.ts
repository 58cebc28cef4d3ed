type Next<Item> = (item: Item) => readonly Item[];

/** The strongly connected components: Kosaraju's algorithm, with a stack of its own. `previous` reverses `next`. */
export function componentsOf<Item>(items: Iterable<Item>, next: Next<Item>, previous: Next<Item>): [Item, ...Item[]][] {
	const finished: Item[] = [];
	const seen = new Set<Item>();
	for (const root of items) {
		const stack = seen.has(root) ? [] : [{item: root, pending: [...next(root)]}];
		seen.add(root);
		for (let top = stack.at(-1); top; top = stack.at(-1)) {
			const item = top.pending.pop();
			if (item === undefined) {
				finished.push(top.item);
				stack.pop();
			} else if (!seen.has(item)) {
				seen.add(item);
				stack.push({item, pending: [...next(item)]});
			}
		}
	}
	const found: [Item, ...Item[]][] = [];
	for (const root of finished.reverse()) {
		if (!seen.delete(root)) continue;
		const component: [Item, ...Item[]] = [root];
		for (const item of component) for (const from of previous(item)) if (seen.delete(from)) component.push(from);
		found.push(component);
	}
	return found;
}
