import {Bytes} from '../../log/bytes.ts';
import type {Entry} from '../../log/entry.ts';
import type {Dump} from '../../store/dump.ts';
import type {Removal} from '../../store/facts/builds.ts';
import type {Moment} from '../../store/facts/moment.ts';
import {detached} from '../../store/node.ts';
import {TextMap} from '../../store/text-map.ts';
import {kindNamed} from '../../terraform/graph-kinds.ts';
import type {Context} from '../context.ts';
import {quotedStrings} from '../go-text.ts';
import {type RuleSets, type Rules, restOf} from '../rules.ts';
import type {Builds} from './builds.ts';
import type {DumpReader, DumpStyle} from './dumps.ts';
import {internNote, notePrefixes} from './edge-notes.ts';

const referenceNote = Bytes.of('ReferenceTransformer');
const removing = Bytes.of(', removing');

/** OpenTofu logs the same words for both flags, and takes only one of them at a time. */
function targetingFlagIn(args: readonly string[]): Removal['flag'] {
	const has = (flag: RegExp) => args.some(argument => flag.test(argument));
	if (has(/^--?exclude(?:-file)?(?:=|$)/)) return '-exclude';
	return has(/^--?target(?:-file)?(?:=|$)/) ? '-target' : undefined;
}

/** Rules for the lines that Terraform logs while it builds a graph. */
export function buildRules(context: Context, builds: Builds, dumps: DumpReader): RuleSets {
	const {run, store} = context;
	const stepNames = new TextMap<string>();
	const at = (entry: Entry) => context.momentOf(entry);

	function stepName({bytes}: Entry, start: number, end: number): string {
		const known = stepNames.get(bytes, start, end);
		if (known !== undefined) return known;
		const type = bytes.text(start, end);
		return stepNames.add(bytes, start, end, detached(type.slice(type.lastIndexOf('.') + 1).slice(0, 100)));
	}

	function readDump(entry: Entry, style: DumpStyle, take: (at: Moment, dump: Dump) => void): void {
		const header = at(entry);
		context.body = dumps.open(entry.line, style, dump => {
			if (dump.hasIndentation) run.hasIndentedDumps = true;
			take(header, dump);
		});
	}

	const announce = (entry: Entry, rest: number) => builds.announce(kindNamed(restOf(entry, rest)), at(entry));
	const begin = (isNested: boolean) => (entry: Entry, rest: number) =>
		builds.begin(stepName(entry, rest, entry.end), at(entry), isNested);
	const complete = (isNested: boolean) => (entry: Entry, rest: number) => {
		const last = entry.bytes.charAt(entry.end - 1);
		const nameEnd = entry.bytes.indexOf(' ', rest);
		if (nameEnd === -1 || nameEnd >= entry.end) return;
		const name = stepName(entry, rest, nameEnd);
		if (last === ')') builds.complete(name, at(entry), undefined, isNested);
		else if (last === ':') readDump(entry, 'ruled', (header, dump) => builds.complete(name, header, dump, isNested));
	};
	const note = (entry: Entry) => {
		const build = builds.current ?? builds.openFirst(at(entry));
		if (!build) return;
		build.noteLines ??= [];
		build.noteLines.push(entry.line);
		// Below trace level these lines are all that a build leaves.
		if (build.steps.length === 0 && entry.startsWith(referenceNote)) builds.infer(build, at(entry));
		if (build.steps.length === 0 || build.steps[0]?.result === 'inferred') internNote(entry, store.nodes);
	};
	const removal =
		(reason: Removal['reason'], nameIn: (rest: string) => string | undefined = rest => rest) =>
		(entry: Entry, rest: number) => {
			const name = nameIn(restOf(entry, rest));
			const build = builds.current ?? builds.top;
			if (!name || !build) return;
			const flag = reason === 'target' ? targetingFlagIn(run.args) : undefined;
			run.removals.push({node: store.nodes.intern(name), line: entry.line, build, reason, flag});
		};
	const prune = removal('unused', rest => rest.slice(0, rest.lastIndexOf(' is no longer')));
	let locatingBuild = builds.top;

	const rules: Rules = {
		'AttachResourceConfigTransformer: attaching to "': entry => {
			locatingBuild ??= builds.top;
			if (locatingBuild === builds.top) run.locationLines.push(entry.line);
		},
		'terraform: building graph: GraphType': announce,
		'Building and walking ': announce,
		'Building and walking plan graph for Destroy': entry => builds.announce('plan-destroy', at(entry)),
		'building graph for terraform ': announce,
		'building apply graph to check for errors': entry => builds.announce('apply-check', at(entry)),
		// From 1.3 most builds are announced twice.
		'building graph for walk': (entry, rest) => {
			if (builds.current?.steps.length !== 0) announce(entry, rest);
		},
		'terraform: real graph is original, shadow is experiment': () => builds.setAsideShadow(),
		'Executing graph transform ': begin(false),
		'Completed graph transform ': complete(false),
		'(graphTransformerMulti) Executing graph transform ': begin(true),
		'(graphTransformerMulti) Completed graph transform ': complete(true),
		'Completed graph transform:': entry =>
			readDump(entry, 'ruled', (header, dump) => builds.completeWhole(header, dump)),
		'Graph after step ': (entry, rest) => {
			const name = stepName(entry, rest, Math.max(rest, entry.end - 1));
			readDump(entry, 'plain', (header, dump) => builds.complete(name, header, dump, false));
		},
		'Graph validation failed. Graph:': entry =>
			readDump(entry, 'refused', (header, dump) => builds.refuse(header, dump)),
		'Removing "': removal('target', rest =>
			rest.endsWith('filtered by targeting.') ? quotedStrings(`"${rest}`)[0] : undefined,
		),
		'Not including "': removal('excluded', rest => quotedStrings(`"${rest}`)[0]),
		'Pruning provider with no dependencies: ': removal('unused'),
		'pruning unused ': removal('unused', rest => rest.replace(/^provider (?=provider|module)/, '')),
		'pruneUnusedNodesTransformer: removing ': removal('unused'),
		'pruneUnusedNodes: ': (entry, rest) => {
			// OpenTofu also logs each node that it keeps.
			if (entry.endsWith(removing)) prune(entry, rest);
		},
	};
	return [rules, Object.fromEntries(notePrefixes.map(prefix => [prefix, note]))];
}
