import type {Context} from '../context.ts';
import type {Rules} from '../rules.ts';

/** Rules for the lines that say what is planned, and why. */
export function planRules(_context: Context): Rules {
	return {};
}
