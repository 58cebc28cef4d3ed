import type {Diagnostic, NodeError} from '../../../store/facts/errors.ts';
import type {Run} from '../../../store/facts/run.ts';
import type {Walk} from '../../../store/facts/walks.ts';
import {untilChanged} from '../../../store/memo.ts';
import type {Node} from '../../../store/node.ts';
import type {Trace} from '../../../store/trace.ts';
import {capabilitiesOf} from '../../../terraform/capabilities.ts';
import {callerOf} from '../../calls/callers.ts';
import {placesOf} from '../../graph/graphs.ts';
import {walkedGraph} from '../../story/walked.ts';
import {isProvidersOnly} from '../ending/milestones.ts';
import {walkAt} from '../finding.ts';
import {type Failure, firstLine, split, squashed} from './failure.ts';
import {type Clues, type Pairing, pairDiagnostics} from './pair-diagnostics.ts';
import {placeByBlock, placeById, withSilentFailures} from './silent-failures.ts';

/** Every error of a run, once, on the node that failed, with the cause that diagnostics add. */
export function failuresOf(trace: Trace, run: Run): Failure[] {
	const {logsErrors} = capabilitiesOf(run);
	// Where a version has no line for an error, a change that failed may still give its words.
	const isTold = ({weight, sign}: NodeError) => weight === 'error' || (!logsErrors && weight === 'hint' && !sign);
	const failures = withoutRepeats(run.errors.filter(isTold)).map(error => fromError(trace, error));
	const clues: Clues = {
		fileOf: node => placesOf(trace, run).get(node.address.config)?.file,
		nodeOf: ({node, rpc}) => node ?? (rpc && callerOf(trace, run, rpc)?.node),
	};
	const from = (origin: Diagnostic['origin']) => run.diagnostics.filter(each => each.isError && each.origin === origin);

	const shown = from('console');
	const pairings = pairDiagnostics(shown, failures, clues);
	for (const diagnostic of shown) {
		const pairing = pairings.get(diagnostic);
		if (pairing && !pairing.isFurther) join(pairing, diagnostic);
		else failures.push({...fromDiagnostic(run, diagnostic), ...(pairing && onSameNode(pairing))});
	}

	const isCoreSilent = isProvidersOnly(run) || !logsErrors;
	const returned = from('provider');
	if (failures.length === 0 && isCoreSilent) {
		for (const diagnostic of returned) {
			const node = clues.nodeOf(diagnostic);
			failures.push({...fromDiagnostic(run, diagnostic), node, isInferred: node !== undefined});
		}
	} else if (failures.length > 0) {
		for (const [diagnostic, pairing] of pairDiagnostics(returned, failures, clues)) {
			if (!pairing.isFurther) join(pairing, diagnostic);
		}
	}

	const all = withSilentFailures(trace, run, failures).filter(each => !(run.hasConsole && mayBeExpected(run, each)));
	if (isCoreSilent) placeByBlock(all);
	placeById(trace, run, all);
	return all.sort((a, b) => a.line - b.line);
}

/** A test's `expect_failures` are logged like any error. Only the console, which leaves them out, tells them apart. */
export function mayBeExpected({command}: Run, {meanings, place}: Failure): boolean {
	return command === 'test' && place === undefined && meanings.includes('failed condition');
}

/** Below trace level, an `(expand)` node repeats its instances' errors with nothing to mark the repeat. */
function withoutRepeats(errors: NodeError[]): NodeError[] {
	const seen = new Set<string>();
	return errors.filter(({node, message, walk}) => {
		if (!node) return true;
		const {config, role} = node.address;
		const own = `${walk?.line} ${node.name} ${message}`;
		const family = `${walk?.line} ${config} (family) ${firstLine(message)}`;
		const isRepeat = seen.has(own) || (seen.has(family) && (role === 'expand' || node.name === config));
		seen.add(own).add(family);
		return !isRepeat;
	});
}

function fromError(trace: Trace, {line, message, meanings, node, isInferred, walk}: NodeError): Failure {
	const isDisproved = isInferred && node && walk && hasVisitedDependent(trace, walk, node);
	return {line, ...split(message), meanings, node: isDisproved ? undefined : node, isInferred, walk, evidence: []};
}

/** Terraform never starts a node whose dependency failed. */
function hasVisitedDependent(trace: Trace, walk: Walk, node: Node): boolean {
	// In a validation walk, errors do not stop what follows.
	if (walk.kind === 'validate' || walk.skips.length === 0) return false;
	const started = startedIn(trace, walk);
	const dependents = walkedGraph(trace, walk)?.dependents(node) ?? [];
	return dependents.some(dependent => started.has(dependent));
}

/** A skipped instance can share its name with a helper that was visited. */
const startedIn = untilChanged((_, {visits, skips}: Walk) => {
	const started = new Set(visits.map(visit => visit.node));
	for (const {node} of skips) started.delete(node);
	return started;
});

const wordsOf = ({summary, detail}: Diagnostic) => split(`${summary}\n${detail}`);

function fromDiagnostic(run: Run, diagnostic: Diagnostic): Failure {
	const {line, meanings, place, node, block, rpc} = diagnostic;
	const walk = walkAt(run.walks, diagnostic);
	return {line, ...wordsOf(diagnostic), meanings, place, block, rpc, node, isInferred: false, walk, evidence: []};
}

const onSameNode = ({failure, isGuess}: Pairing) => ({node: failure.node, isCauseGuessed: isGuess});

function join({failure, isGuess}: Pairing, diagnostic: Diagnostic): void {
	// Another node's diagnostic could only make the node's own words false.
	if (isGuess && failure.detail) return;
	const {message, detail} = wordsOf(diagnostic);
	failure.isCauseGuessed ||= isGuess;
	failure.evidence.push(diagnostic.line);
	failure.place ??= diagnostic.place;
	failure.rpc ??= diagnostic.rpc;
	failure.node ??= diagnostic.node;
	failure.meanings = [...new Set([...failure.meanings, ...diagnostic.meanings])];
	// In 0.12 and 0.13 the node's own error is the summary and the detail on one line.
	if (detail && failure.message.startsWith(`${message}: `)) Object.assign(failure, {message, detail});
	else if (diagnostic.origin === 'console' || failure.evidence.length === 1) failure.detail = fuller(failure, detail);
}

/** A detail that adds to what is known, without saying anything twice. */
function fuller({message, detail: known}: Failure, detail: string): string {
	if (squashed(message + known).includes(squashed(detail))) return known;
	return squashed(detail).includes(squashed(known)) ? detail : `${known}\n${detail}`;
}
