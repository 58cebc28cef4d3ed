// Scores attribution against a server's record. As a program: tsx test/time/score-callers.ts LOG RECORD
import {createHash} from 'node:crypto';
import {readFileSync} from 'node:fs';
import {fileURLToPath} from 'node:url';
import {gunzipSync} from 'node:zlib';
import {openLogFile} from '../../source/log/input/log-file.ts';
import {readWhole} from '../../source/open.ts';
import {callerOf} from '../../source/query/calls/callers.ts';
import {LineRole, roleOf} from '../../source/store/line-marks.ts';
import type {Node} from '../../source/store/node.ts';
import type {Trace} from '../../source/store/trace.ts';

/** `listed`: several fit, and the true one is among them. `block`: the right block, without its key. */
export type Score = {right: number; listed: number; block: number; unnamed: number; wrong: number};

const requestId = /(?:amz_sdk_invocation_id|Audit-Id)=([\da-f-]{36})/;

/** The recorded configurations name each resource by a hash of its address. */
const nameOf = ({address}: Node) => `name${createHash('md5').update(address.instance).digest('hex').slice(0, 10)}`;

function recordAt({text, store}: Trace, first: number): string {
	let record = text.line(first);
	for (let line = first + 1; roleOf(store.marks.get(line)) === LineRole.continuation; line++) record += text.line(line);
	return record;
}

export function scoreCallers(trace: Trace, recordPath: string): Score {
	const rows = gunzipSync(readFileSync(recordPath)).toString().trim().split('\n');
	const names = new Map(rows.map(row => row.split(' ') as [string, string]));
	const blocks = new Map(trace.store.nodes.all.map(node => [nameOf(node), node.address.config]));
	const score = {right: 0, listed: 0, block: 0, unnamed: 0, wrong: 0};
	for (const run of trace.store.runs) {
		for (const request of run.calls.requests) {
			const text = recordAt(trace, request.line) + (request.answer ? recordAt(trace, request.answer.line) : '');
			const name = names.get(requestId.exec(text)?.[1] ?? '');
			if (!name) continue;
			const caller = callerOf(trace, run, request);
			if (!caller) score.unnamed++;
			else if (caller.node && nameOf(caller.node) === name) score.right++;
			else if (caller.certainty === 'block' && caller.address === blocks.get(name)) score.block++;
			else if (caller.candidates.some(node => nameOf(node) === name)) score.listed++;
			else score.wrong++;
		}
	}
	return score;
}

const [, program, log, record] = process.argv;
if (program === fileURLToPath(import.meta.url) && log && record)
	console.log(log, scoreCallers(await readWhole(openLogFile(log)), record));
