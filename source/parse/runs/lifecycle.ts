import type {Entry} from '../../log/entry.ts';
import {detached} from '../../store/node.ts';
import {capabilitiesOf} from '../../terraform/capabilities.ts';
import {fieldsIn} from '../calls/fields.ts';
import type {Plugins} from '../calls/plugins.ts';
import type {CrashParser} from '../console/crashes.ts';
import type {Context} from '../context.ts';
import {quotedStrings} from '../go-text.ts';
import {type Rules, restOf} from '../rules.ts';

/** Rules for the lines that say what a run was asked to do, and how it ended. */
export function lifecycleRules(context: Context, plugins: Plugins, crashes: CrashParser): Rules {
	const {run} = context;
	const said = new Set<string>();
	/** For what a process says only once: a second time shows that another process writes to the same file. */
	const isFirst = (what: string, entry: Entry) => {
		const isRepeat = said.has(what);
		if (isRepeat) run.mixedAt ??= entry.line;
		said.add(what);
		return !isRepeat;
	};
	const shutdown = (entry: Entry) => {
		run.shutdownLine = entry.line;
	};
	const stop = (entry: Entry) => {
		run.stop ??= context.momentOf(entry);
	};
	const pathIn = (entry: Entry) => {
		const field = fieldsIn(entry);
		return {field, path: field('path') ?? field('plugin')};
	};
	const pluginStart = (entry: Entry) => {
		const {path} = pathIn(entry);
		if (path) plugins.named(path);
		run.pluginStarts.push(context.momentOf(entry));
	};
	const pluginExit = (entry: Entry) => {
		const {field, path} = pathIn(entry);
		const reason = field('error');
		run.pluginExitLine = entry.line;
		// Through 0.11 an exit has no reason, but a plugin lives until the run shuts down.
		const isEarly = !capabilitiesOf(run).logsExitReasons && !run.shutdownLine;
		if (path && (reason || isEarly)) crashes.onExit(plugins.named(path), entry.line, reason ?? '');
	};
	// JSON records carry the logger's name in a field, not in the message.
	const underEachLogger = (message: string, handle: Rules[string]) =>
		Object.fromEntries(['', 'provider: ', 'plugin: ', 'provisioner: '].map(logger => [logger + message, handle]));

	function setArgs(args: string[]): void {
		run.args = args.map(detached);
		run.command =
			run.args.find(arg => !arg.startsWith('-')) ??
			(args.some(arg => /^--?v(?:ersion)?$/.test(arg)) ? 'version' : undefined);
	}

	return {
		'CLI args: ': (entry, rest) => {
			const args = quotedStrings(restOf(entry, rest)).slice(1);
			if (args[0] !== 'internal-plugin') setArgs(args);
		},
		// These include what TF_CLI_ARGS adds, but not -chdir.
		'CLI command args: ': (entry, rest) => {
			const args = quotedStrings(restOf(entry, rest));
			if (args[0] === 'internal-plugin') return;
			if (isFirst('arguments', entry) && args.length > run.args.length) setArgs(args);
		},
		'backend/local: starting ': (entry, rest) => {
			isFirst('operation', entry);
			run.operationStart = entry.line;
			run.command ??= detached(restOf(entry, rest).split(' ')[0]!.toLowerCase());
		},
		'backend/local: plan calling Plan': entry => void isFirst('plan', entry),
		'backend/local: apply calling Plan': entry => void isFirst('plan', entry),
		'backend/local: apply calling Apply': entry => {
			isFirst('apply', entry);
			run.applyStart = entry.line;
		},
		'backend/local: plan operation completed': shutdown,
		'statemgr.Filesystem: unlocking': shutdown,
		'plugin: waiting for all plugin processes': shutdown,
		'waiting for all plugin processes': shutdown,
		'terraform: Stop called, initiating interrupt': stop,
		'tofu: Stop called, initiating interrupt': stop,
		...underEachLogger('starting plugin', pluginStart),
		...underEachLogger('plugin process exited', pluginExit),
		...underEachLogger('plugin exited', pluginExit),
	};
}
