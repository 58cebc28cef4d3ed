import type {Entry} from '../../log/entry.ts';
import type {LifecycleFacts} from '../../store/facts/lifecycle.ts';
import {detached} from '../../store/node.ts';
import {capabilitiesOf} from '../../terraform/capabilities.ts';
import {fieldsIn} from '../calls/fields.ts';
import type {Plugins} from '../calls/plugins.ts';
import type {CrashParser} from '../console/crashes.ts';
import type {Context} from '../context.ts';
import {quotedStrings} from '../go-text.ts';
import {type RuleSets, type Rules, restOf} from '../rules.ts';

type LineFact = Extract<keyof LifecycleFacts, `${string}Line`>;

const failedCheck = /^((?:\S+\.)?check\.\S+) status is now Status(?:Fail|Error)$/;
const stopSignal = /^signal: (?:interrupt|terminated|hangup)$/;

/** Rules for the lines that say what a run was asked to do, and how it ended. */
export function lifecycleRules(context: Context, plugins: Plugins, crashes: CrashParser): RuleSets {
	return [commandRules(context), milestoneRules(context), pluginRules(context, plugins, crashes)];
}

function commandRules(context: Context): Rules {
	const {run} = context;
	const said = new Set<string>();

	/** For what a process says only once: a second time shows that another process writes to the same file. */
	function isFirst(what: string, entry: Entry): boolean {
		const isRepeat = said.has(what);
		if (isRepeat) run.mixedAt ??= entry.line;
		said.add(what);
		return !isRepeat;
	}

	function setArgs(args: string[]): void {
		run.args = args.map(detached);
		const asksVersion = args.some(arg => /^--?v(?:ersion)?$/.test(arg));
		// With no command, Terraform prints its usage.
		run.command = run.args.find(arg => !arg.startsWith('-')) ?? (asksVersion ? 'version' : 'help');
	}

	function startOperation(entry: Entry, rest: number): void {
		isFirst('operation', entry);
		run.lifecycle.operationLine = entry.line;
		run.command ??= detached(restOf(entry, rest).replace(/ .*/, '').toLowerCase());
	}

	function startRemotely(entry: Entry, rest: number): void {
		startOperation(entry, rest);
		run.lifecycle.remoteLine = entry.line;
	}

	function startPlan(entry: Entry): void {
		isFirst('plan', entry);
		run.lifecycle.planLine = entry.line;
	}

	return {
		'CLI args: ': (entry, rest) => {
			const args = quotedStrings(restOf(entry, rest)).slice(1);
			const isCut = !entry.content.trimEnd().endsWith('}') && args.every(arg => arg.startsWith('-'));
			if (args[0] !== 'internal-plugin' && !isCut) setArgs(args);
		},
		// These include what TF_CLI_ARGS adds, but not -chdir.
		'CLI command args: ': (entry, rest) => {
			const args = quotedStrings(restOf(entry, rest));
			if (args[0] === 'internal-plugin') return;
			if (isFirst('arguments', entry) && args.length > run.args.length) setArgs(args);
		},
		'backend/local: starting ': startOperation,
		'cloud: starting ': startRemotely,
		'backend/remote: starting ': (entry, rest) => {
			if (restOf(entry, rest).endsWith(' operation')) startRemotely(entry, rest);
		},
		'backend/local: plan calling Plan': startPlan,
		'backend/local: apply calling Plan': startPlan,
		'backend/local: apply calling Apply': entry => {
			isFirst('apply', entry);
			run.applyStart = entry.line;
		},
	};
}

function milestoneRules(context: Context): Rules {
	const {run, store} = context;
	const {lifecycle} = run;
	const marks = (fact: LineFact) => (entry: Entry) => {
		lifecycle[fact] = entry.line;
	};
	const stop = (entry: Entry) => {
		run.stop ??= context.momentOf(entry);
	};
	return {
		'backend/local: requesting state lock for workspace': entry => {
			lifecycle.lockRequest = context.momentOf(entry);
		},
		'statemgr.Filesystem: locking ': entry => lifecycle.lockTries.push(context.momentOf(entry)),
		'backend/local: reading remote state for workspace': entry => {
			lifecycle.lockWon ??= context.momentOf(entry);
		},
		'command: asking for input: ': (entry, rest) => {
			const [question = ''] = quotedStrings(restOf(entry, rest));
			const name = /^(?:var|provider)\.\S+$/.test(question) ? detached(question) : undefined;
			lifecycle.prompt = {...context.momentOf(entry), kind: name ? 'value' : 'approval', name};
		},
		'backend/local: Failed to request user input for variable ': entry => {
			if (entry.content.endsWith(': interrupted')) stop(entry);
		},
		'no planned changes, skipping apply graph check': marks('planAcceptedLine'),
		'backend/local: writing plan output to: ': marks('planAcceptedLine'),
		'Planning encountered errors, so plan is not applyable': marks('planRejectedLine'),
		'backend/local: plan operation completed': marks('planReturnedLine'),
		'backend/local: plan operation was force-cancelled': stop,
		'Writing state output to:': marks('importedLine'),
		'TestFileRunner: starting plan for ': (entry, rest) => {
			lifecycle.testRuns.push({name: detached(restOf(entry, rest)), line: entry.line});
		},
		// An excerpt of a test must not read as an apply that went well.
		'TestFileRunner: completed ': () => {
			run.command ??= 'test';
		},
		'evalCheckRules: ': (entry, rest) => {
			const name = failedCheck.exec(restOf(entry, rest))?.[1];
			if (name) lifecycle.failedChecks.push({node: store.nodes.intern(name), line: entry.line});
		},
		'states/remote: state read serial is: ': marks('stateSaveLine'),
		'statemgr.Filesystem: writing snapshot at errored.tfstate': marks('stateRescueLine'),
		'Failed to persist state after interruption': marks('stateLossLine'),
		'statemgr.Filesystem: unlocking': marks('shutdownLine'),
		'statemgr.Filesystem: unlocked by closing': marks('shutdownLine'),
		'plugin: waiting for all plugin processes': marks('shutdownLine'),
		'waiting for all plugin processes': marks('shutdownLine'),
		'terraform: Stop called, initiating interrupt': stop,
		'tofu: Stop called, initiating interrupt': stop,
	};
}

function pluginRules(context: Context, plugins: Plugins, crashes: CrashParser): RuleSets {
	const {run} = context;
	const {lifecycle} = run;
	/** The processes that have yet to answer the handshake. Its line names none, so it counts for the newest. */
	const unready: {id: string; time: number}[] = [];

	function processIn(entry: Entry) {
		const field = fieldsIn(entry);
		return {path: field('path') ?? field('plugin'), id: field('pid') ?? field('id'), reason: field('error')};
	}

	function onStarting(entry: Entry): void {
		const {path} = processIn(entry);
		if (path) plugins.named(path);
		run.pluginStarts.push(context.momentOf(entry));
	}

	function onStarted(entry: Entry): void {
		const {id} = processIn(entry);
		if (!id) return;
		lifecycle.livePlugins.set(id, entry.line);
		unready.push({id, time: context.timeOf(entry)});
	}

	function onExit(entry: Entry): void {
		const {path, id, reason} = processIn(entry);
		lifecycle.pluginExitLine = entry.line;
		if (id) lifecycle.livePlugins.delete(id);
		const isEarly = () =>
			!(lifecycle.shutdownLine ?? lifecycle.planReturnedLine) && !capabilitiesOf(run).logsExitReasons;
		if (!path || !(reason || isEarly())) return;
		const start = reason && !stopSignal.test(reason) ? unready.findLast(each => each.id === id) : undefined;
		const unreadyFor = start && context.timeOf(entry) - start.time;
		crashes.onExit(plugins.named(path), entry.line, reason ?? '', unreadyFor);
	}

	// JSON records carry the logger's name in a field, not in the message.
	const underEachLogger = (message: string, handle: Rules[string]) =>
		Object.fromEntries(['', 'provider: ', 'plugin: ', 'provisioner: '].map(logger => [logger + message, handle]));

	return [
		underEachLogger('starting plugin', onStarting),
		underEachLogger('plugin started', onStarted),
		underEachLogger('using plugin', () => void unready.pop()),
		underEachLogger('plugin process exited', onExit),
		underEachLogger('plugin exited', onExit),
	];
}
