import type {ConsoleFacts, TestRun} from '../../store/facts/console.ts';
import {detached} from '../../store/node.ts';
import type {Tool} from '../../terraform/capabilities.ts';

/** The part of a command's work that a line belongs to. It shows where one run's output ends and the next begins. */
export type ConsolePhase = 'start' | 'init' | 'refresh' | 'read' | 'plan' | 'apply' | 'test';

type Command = NonNullable<ConsoleFacts['success']>['command'];
/** What one line leaves for the next to use. */
type Memory = {testFile?: string; asked?: {line: number; name: string}};
type Read = (facts: ConsoleFacts, line: number, match: RegExpExecArray, memory: Memory) => void;

type StatusLine = {
	/** What it matches may be shared, so it must take in no value. */
	pattern: RegExp;
	phase?: ConsolePhase;
	/** The command that prints it, if only one does. */
	command?: string;
	read?: Read;
};

type LineFact = Exclude<keyof ConsoleFacts & `${string}Line`, 'lastLine'>;

const tool = '(?:Terraform|OpenTofu)';
const starting = (...patterns: string[]) => new RegExp(`^(?:${patterns.join('|')})`);

const marks =
	(fact: LineFact): Read =>
	(facts, line) => {
		facts[fact] ??= line;
	};

const closing = (command: Command, pattern: RegExp): StatusLine => ({
	pattern,
	command,
	read(facts, line) {
		facts.success = {line, command};
	},
});

/** A replacement counts both as one to add and as one to destroy. */
function fewestChangesIn(text: string): number {
	const countOf = (verb: string) => Number(new RegExp(String.raw`(\d+) to ${verb}`).exec(text)?.[1] ?? 0);
	return countOf('change') + Math.max(countOf('add'), countOf('destroy'));
}

const planning = (pattern: RegExp): StatusLine => ({
	pattern,
	command: 'plan',
	read(facts, line, [text]) {
		facts.plan = {line, fewestChanges: fewestChangesIn(text) || (facts.plan?.fewestChanges ?? 0)};
	},
});

const approving = (command: Command, pattern: RegExp): StatusLine => ({
	pattern,
	command,
	read(facts, line) {
		facts.prompt = {line, kind: 'approval', name: undefined};
	},
});

const testStatuses: Record<string, TestRun['status']> = {pass: 'pass', fail: 'fail', error: 'fail', skip: 'skip'};

const readTestRun: Read = ({testRuns}, line, [, name = '', word = ''], {testFile: file}) => {
	const status = testStatuses[word] ?? 'running';
	const latest = testRuns.at(-1);
	if (latest?.status === 'running' && latest.name === name && latest.file === file) testRuns.pop();
	testRuns.push({line, file, name: detached(name), status});
};

const readPrompt: Read = (facts, line, _, memory) => {
	const {asked} = memory;
	memory.asked = undefined;
	if (asked) facts.prompt = {...asked, kind: 'value'};
	else if (!facts.prompt || facts.prompt.line !== facts.lastLine) facts.prompt = {line, kind: 'value', name: undefined};
};

const counts = String.raw`(?: (?:Resources|Actions): [\d a-z,]+\.)*`;

/** The console's lines that are neither a diagnostic, nor an instance's progress, nor the body of a plan. */
const statusLines: StatusLine[] = [
	closing('apply', starting(`Apply complete!${counts}`)),
	closing('destroy', starting(`Destroy complete!${counts}`)),
	closing('import', /^Import successful!/),
	closing('init', starting(`(?:HCP )?${tool}(?: Cloud)? has been successfully initialized!`)),
	closing('validate', /^Success! The configuration is valid/),
	closing('test', /^Success! \d+ passed[\d a-z,]*\./),
	{pattern: /^Failure! \d+ passed[\d a-z,]*\./, command: 'test', read: marks('testFailureLine')},
	planning(/^Plan: \d+ to [\d a-z,]+\.?/),
	planning(/^Changes to Outputs:$/),
	{...planning(/^No changes\.(?: [A-Z][a-z -]+\.|$)/), phase: 'plan'},
	{
		pattern: starting(`${tool} used the selected providers[ a-z.]*`, 'An execution plan has been generated[ a-z.]*'),
		phase: 'plan',
	},
	{
		pattern: starting(String.raw`Planning failed\.`, `${tool} planned the following actions, but[ a-z:]*`),
		read: marks('planFailedLine'),
	},
	{
		pattern: starting(
			`Note: You didn't (?:use the -out option|specify an "-out" parameter)`,
			'Saved the plan to:',
			'This plan was saved to:',
		),
		command: 'plan',
		read: marks('planOnlyLine'),
	},
	{
		pattern: starting(
			String.raw`(?:\^C)*(?:Interrupt received\.|Stopping (?:\w+ )?operation\.\.\.|Operation cancell?ed\.?$)`,
			String.raw`\^C(?=\^C|$)`,
		),
		read: marks('interruptLine'),
	},
	{
		pattern: /^(?:\^C)*Two interrupts received\./,
		read(facts, line) {
			facts.interruptLine ??= line;
			facts.abortLine ??= line;
		},
	},
	approving('apply', /^Do you want to perform these actions\??/),
	approving('apply', /^Would you like to update the \w+ state/),
	approving('destroy', /^Do you really want to destroy(?: all resources\??)?/),
	{pattern: /^Enter a value:/, read: readPrompt},
	{pattern: /^(?:Error: )?(?:Apply|Destroy) (?:cancell?ed|discarded)\./, read: marks('declinedLine')},
	{
		pattern: /^Acquiring state lock\.(?: This may take a few moments\.\.\.)?/,
		phase: 'start',
		read(facts, line) {
			facts.lockLine = line;
		},
	},
	{
		pattern:
			/^Running (?:plan|apply) in (?:HCP Terraform|Terraform (?:Cloud|Enterprise)|the (?:remote|cloud) backend)\./,
		phase: 'start',
		read: marks('remoteLine'),
	},
	{
		pattern: /^Initializing (?:the backend|modules|provider plugins|HCP Terraform|Terraform Cloud)[ a-z]*\.\.\./,
		phase: 'init',
		command: 'init',
	},
	{pattern: /^Refreshing Terraform state in-memory prior to plan\.\.\./, phase: 'refresh'},
	{
		pattern: /^(\S{1,500}\.(?:tf|tofu)test\.(?:hcl|json))\.\.\. [a-z ]+$/,
		phase: 'test',
		command: 'test',
		read(_facts, _line, [, file = ''], memory) {
			memory.testFile = detached(file);
		},
	},
	{pattern: /^(?:run )?"([\w-]{1,200})"\.\.\. (pass|fail|error|skip|in progress)$/, command: 'test', read: readTestRun},
	{
		// These say nothing new, but they end a diagnostic that has no box.
		pattern: starting(
			String.raw`Releasing state lock\.`,
			`${tool} will perform the following actions:`,
			'Outputs:$',
			'─{20,}$',
			String.raw`Gracefully shutting down\.\.\.`,
		),
	},
];

/** Most lines are none of them, and one test says so sooner than many. */
const anyStatus = starting(...statusLines.map(({pattern}) => pattern.source.slice('^'.length)));

/** The two kinds of status line that Terraform indents. */
const mayBeIndented = /^(?:Enter a value:|run ")/;
const valueName = /^(?:var|provider)\.[\w.-]{1,200}$/;

/** As `-json`, `terraform version` and HCP Terraform's log print it. */
const versionLine = /^(Terraform|OpenTofu) v?(\d+\.\d+\.\d[\w.+-]{0,40})$/;

export function versionIn(line: string): {text: string; tool: Tool; version: string} | undefined {
	const [text, name, version] = versionLine.exec(line) ?? [];
	return text && version ? {text, tool: name === 'OpenTofu' ? name : 'Terraform', version} : undefined;
}

export function findStatus(text: string): (StatusLine & {match: RegExpExecArray}) | undefined {
	if (!anyStatus.test(text)) return undefined;
	for (const status of statusLines) {
		const match = status.pattern.exec(text);
		if (match) return {...status, match};
	}
	return undefined;
}

/** Reads one run's status lines into its facts. */
export class StatusReader {
	readonly #facts: ConsoleFacts;
	readonly #memory: Memory = {};

	constructor(facts: ConsoleFacts) {
		this.#facts = facts;
	}

	/** Returns what may be shared of a status line, and the command that it shows. */
	read(text: string, line: number, isIndented: boolean): {shared: string; command?: string} | undefined {
		if (isIndented && !mayBeIndented.test(text)) return undefined;
		if (valueName.test(text)) {
			this.#memory.asked = {line, name: detached(text)};
			return {shared: text};
		}
		const status = findStatus(text);
		if (!status) return undefined;
		const facts = this.#facts;
		status.read?.(facts, line, status.match, this.#memory);
		if (status.read === readPrompt) facts.lastLine = facts.prompt?.line;
		else if (status.read || status.phase) facts.lastLine = line;
		return {shared: status.match[0], command: status.command};
	}
}
