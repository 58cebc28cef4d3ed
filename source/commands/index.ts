import {calls} from './calls.ts';
import {changes} from './changes.ts';
import type {Command} from './command.ts';
import {deps} from './deps.ts';
import {diff} from './diff.ts';
import {find} from './find.ts';
import {graph} from './graph.ts';
import {history} from './history.ts';
import {log} from './log.ts';
import {providers} from './providers.ts';
import {record} from './record.ts';
import {redact} from './redact.ts';
import {steps} from './steps.ts';
import {summary} from './summary.ts';
import {timeline} from './timeline.ts';
import {why} from './why.ts';

export const commands = new Map<string, Command>(
	Object.entries({
		record,
		summary,
		changes,
		steps,
		graph,
		deps,
		find,
		why,
		history,
		diff,
		timeline,
		calls,
		providers,
		log,
		redact,
	}),
);
