import type {Diagnostic} from '../../store/facts/errors.ts';
import {detached} from '../../store/node.ts';
import type {Context} from '../context.ts';
import {meaningsOf} from './meanings.ts';

type Scope = Pick<Context, 'store' | 'run'>;
type Told = Pick<Diagnostic, 'line' | 'origin' | 'isError' | 'summary'>;
type Amendment = Partial<Pick<Diagnostic, 'detail' | 'place' | 'block' | 'rpc'>> & {
	/** The instance that it names. */
	address?: string;
};

const longestText = 64_000;

/**
 * An error's text, fit to keep in the store. Providers put the cause last, so a very long one loses its middle.
 * It is cut between words, so that no secret loses the shape that gets it masked.
 */
export function keptWhole(message: string): string {
	const text = message.trim();
	if (text.length <= longestText) return detached(text);
	const head = text.slice(0, longestText / 2);
	const tail = text.slice(-longestText / 2);
	const firstBreak = tail.search(/\s/);
	const wholeHead = head.slice(0, Math.max(0, head.lastIndexOf(' '), head.lastIndexOf('\n')));
	return detached(`${wholeHead} … ${firstBreak === -1 ? '' : tail.slice(firstBreak + 1)}`);
}

/** The one way into `run.diagnostics`: it interns the node and classifies the words. */
export function addDiagnostic(scope: Scope, {line, origin, isError, summary, ...rest}: Told & Amendment): Diagnostic {
	const diagnostic: Diagnostic = {line, origin, isError, summary: keptWhole(summary), detail: '', meanings: []};
	scope.run.diagnostics.push(diagnostic);
	amendDiagnostic(scope, diagnostic, {...rest, detail: rest.detail ?? ''});
	return diagnostic;
}

/** For a diagnostic that is read a line at a time. A `detail` replaces the one before. */
export function amendDiagnostic({store}: Scope, diagnostic: Diagnostic, {address, detail, ...rest}: Amendment): void {
	Object.assign(diagnostic, rest);
	if (address) diagnostic.node = store.nodes.intern(address);
	if (detail === undefined) return;
	diagnostic.detail = keptWhole(detail);
	diagnostic.meanings = meaningsOf(diagnostic.summary, diagnostic.detail);
}
