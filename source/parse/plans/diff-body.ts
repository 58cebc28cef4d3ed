import type {ShownAttribute} from '../../store/facts/plans.ts';
import {detached} from '../../store/node.ts';
import {withheld} from '../sharing.ts';

const indentStep = 4;
const marked = /^(?:[-+~] |-\/\+ )?/;
/** An attribute has `=` after its name, and a nested block has a brace. */
const member = /^([A-Za-z_][\w-]*)(?: +(=)| \{| "[^"]*" \{| \(known after apply\))/;
const forcing = ' # forces replacement';
const unknown = '(known after apply)';
/** An element of a list has a comma after it. */
const endsUnknown = /\(known after apply\),?(?: # forces replacement)?$/;
const longestEnding = unknown.length + forcing.length + 1;

/** An attribute or a nested block, whose lines are being read. */
type Level = {path: string; isBlock: boolean};

/**
 * Reads the lines of one resource's diff. Only names from the provider's schema are taken. Whatever is indented
 * under an attribute is its value, even where it looks like an attribute itself, as a script or a policy does.
 */
export class DiffBody {
	readonly #column: number;
	readonly #take: (attribute: ShownAttribute) => void;
	readonly #levels: Level[] = [];
	#isClosed = false;

	/** `column` is where the word `resource` stands. */
	constructor(column: number, take: (attribute: ShownAttribute) => void) {
		this.#column = column;
		this.#take = take;
	}

	/** Returns the line without its values, or undefined if it is not in the body. */
	line(text: string, indent: number): string | undefined {
		const mark = marked.exec(text)?.[0] ?? '';
		const depth = (indent + mark.length - this.#column) / indentStep;
		if (this.#isClosed || depth <= 0) {
			const closes = !this.#isClosed && text === '}';
			this.#isClosed = true;
			return closes ? text : undefined;
		}
		const parent = this.#levels[depth - 2];
		const [, name, equals] = (depth === 1 || parent?.isBlock ? member.exec(text.slice(mark.length)) : null) ?? [];
		if (name) {
			this.#levels.length = depth - 1;
			this.#levels.push({path: parent ? `${parent.path}.${name}` : detached(name), isBlock: !equals});
		}
		const forcesReplacement = text.endsWith(forcing);
		const isUnknown = endsUnknown.test(text.slice(-longestEnding));
		const level = this.#levels[Math.min(Math.floor(depth), this.#levels.length) - 1];
		// A block that is only marked as changed is told by the attributes in it.
		const isChanged = name !== undefined && mark !== '' && (equals !== undefined || mark !== '~ ');
		if (level && (isChanged || forcesReplacement || isUnknown))
			this.#take({name: level.path, forcesReplacement, isUnknown});
		const head = name === undefined ? withheld : `${name} ${equals ? `= ${withheld}` : '{'}`;
		return `${mark}${head}${isUnknown ? ` -> ${unknown}` : ''}${forcesReplacement ? forcing : ''}`;
	}
}
