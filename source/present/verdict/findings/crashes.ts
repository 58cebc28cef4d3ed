import type {Panic} from '../../../query/verdict/findings/crashes.ts';
import type {Crash} from '../../../store/facts/errors.ts';
import type {Run} from '../../../store/facts/run.ts';
import {bad, dim, linked, type Row, row, spans} from '../../row.ts';
import {duration} from '../../words.ts';
import {consequenceRows, consequencesJson, nodeRows, type Telling, titled} from '../telling.ts';

export function tellPanic({crash, inFlight, explains = []}: Panic, run: Run): Telling {
	const {plugin, frame} = crash;
	const program = plugin ? ['provider', plugin.name, plugin.version].filter(Boolean).join(' ') : run.tool;
	return {
		kind: 'panic',
		label: bad('✖ Crash'),
		message: crashWords(crash, run),
		subject: spans(program),
		rows: scene => [
			row(dim('in '), program),
			...frameRows(crash),
			...titled('in flight:', nodeRows(inFlight, scene)),
			...consequenceRows('which led to:', explains, scene),
		],
		json: ({guard}) => ({
			...consequencesJson(explains, guard),
			plugin: plugin && {name: plugin.name, version: plugin.version},
			frame,
		}),
	};
}

function crashWords({kind, message, node, unreadyFor}: Crash, run: Run): string {
	if (unreadyFor !== undefined)
		return `the plugin failed to start: its process ended after ${duration(unreadyFor, run)} (${message})`;
	if (kind === 'exit')
		return `the plugin's process ended while it was needed (${message || 'the log does not say why'})`;
	if (kind === 'signal') return `ended by ${message}`;
	return message || (node ? `panic while visiting ${node.name}` : 'crashed; the message is not in the log');
}

function frameRows({frame, kind, message}: Crash): Row[] {
	// The dump that SIGQUIT asks for shows every goroutine, so its first frame is only where the idle one stood.
	if (!frame || (kind === 'signal' && message.includes('SIGQUIT'))) return [];
	const {location, call, line} = frame;
	const file = location.split('/').slice(-2).join('/');
	return [linked({line}, dim('at '), file, dim(`, ${call.split('/').at(-1)} · line ${line}`))];
}
