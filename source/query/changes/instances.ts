import {closingQuote} from '../../log/quotes.ts';
import {addTo} from '../../store/groups.ts';
import {withoutKeys, withoutLastKey} from '../../terraform/address.ts';

/** One module call of an address, or its resource. `key` has its brackets, and is '' where there is none. */
export type AddressStep = {key: string; keyStart: number; end: number};

const stepName = /module\.[^.[]+|[^[]+/y;

/** The module calls of an instance's address from the outermost, and then its resource. */
export function stepsOf(instance: string): AddressStep[] {
	const steps: AddressStep[] = [];
	stepName.lastIndex = 0;
	while (stepName.test(instance)) {
		const keyStart = stepName.lastIndex;
		const end = instance[keyStart] === '[' ? keyEnd(instance, keyStart) : keyStart;
		steps.push({key: instance.slice(keyStart, end), keyStart, end});
		stepName.lastIndex = end + 1;
	}
	return steps;
}

function keyEnd(instance: string, open: number): number {
	const quote = instance[open + 1] === '"' ? closingQuote(instance, open + 1, instance.length) : open;
	return instance.indexOf(']', Math.max(open, quote)) + 1 || instance.length;
}

/** Items by their instance's address, by its resource's, and by its block's. */
export function byAddressForms<Item>(items: readonly Item[], addressOf: (item: Item) => string | undefined) {
	const index = new Map<string, Item[]>();
	for (const item of items) {
		const address = addressOf(item);
		if (address === undefined) continue;
		const [resource, block] = [withoutLastKey(address), withoutKeys(address)];
		addTo(index, address, item);
		if (resource !== address) addTo(index, resource, item);
		if (block !== resource) addTo(index, block, item);
	}
	return index;
}
