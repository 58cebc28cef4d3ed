import type {Context} from '../context.ts';
import type {Rules} from '../rules.ts';

/** Rules for what core itself logs of requests and of providers. */
export function coreCallRules(_context: Context): Rules {
	return {};
}
