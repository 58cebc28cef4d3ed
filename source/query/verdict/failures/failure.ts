import type {Rpc} from '../../../store/facts/calls.ts';
import type {Hint, Meaning} from '../../../store/facts/errors.ts';
import type {Place} from '../../../store/facts/place.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import type {Node} from '../../../store/node.ts';

/** One error, with all that the log says of it joined. */
export type Failure = {
	line: number;
	/** Its first line. Empty where the log has only a `sign` of it. */
	message: string;
	detail: string;
	meanings: Meaning[];
	node: Node | undefined;
	/** The node is deduced, not named by the error's own line. */
	isInferred: boolean;
	walk: Walk | undefined;
	/** The lines of the diagnostics that were joined to it. */
	evidence: number[];
	place?: Place | undefined;
	/** The call that returned it, where the provider logged that. */
	rpc?: Rpc | undefined;
	/** Its detail comes from a diagnostic that would fit another node as well. */
	isCauseGuessed?: boolean;
	/** How it shows, where no line reports the error itself. */
	sign?: Hint | 'skips' | undefined;
	/** Where only skips show it: the nodes of which at least one failed. */
	suspects?: Node[];
	/** The block that its diagnostic points into, where nothing names the node. */
	block?: string | undefined;
};

/** A text's first line and the rest. */
export function split(text: string): {message: string; detail: string} {
	const end = text.indexOf('\n');
	if (end === -1) return {message: text.trim(), detail: ''};
	return {
		message: text.slice(0, end).trim(),
		detail: text
			.slice(end)
			.replace(/^\s*\n/, '')
			.trimEnd(),
	};
}

export const firstLine = (text: string) => split(text).message;

/** The console wraps and indents what the log has on one line, and a provider's record escapes its tabs. */
export const squashed = (text: string) => text.replace(/\s+|\\t/g, '');
