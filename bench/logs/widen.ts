// One large run made from a real one, as if its configuration held several copies of every block.
// Each graph holds all the copies. A walk visits one copy after another, so calls overlap as they did in the real run.

export const recordStart = /^(?=\d{4}-\d\d-\d\dT)/m;

const firstName = /(?<![\w.\]/-])(?:module|var|local|output|(?:data\.)?(?:aws|archive|random|tls)_\w+)\.\w+/g;
const wholeSecond = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?=\.\d+Z)/g;
const requestId = /(?<=(?:tf_req_id|amz_sdk_invocation_id)=)\w\w/g;
const fromProvider = /^\S+ \[\w+] +(?:provider\.|backend-)/;
const providerClose =
	/vertex "provider\S+ \(close\)": |provider: plugin (?:process )?exited|provider\.stdio: received EOF/;
/** A provider starts and is configured once, however many copies use it. */
const providerStart = /^\S+ \[\w+] +(?:provider: |vertex "provider|provider\.(?!.*tf_\w+_type=))/s;
const dumpHead = /Completed graph transform.*:\n/;

const renamed = (text: string, copy: number) => (copy === 0 ? text : text.replace(firstName, `$&_${copy}`));
const namesBlock = (record: string) => !fromProvider.test(record) && renamed(record, 1) !== record;
const timeOf = (record = '') => Date.parse(record.slice(0, record.indexOf(' ')));
const range = (count: number) => Array.from({length: count}, (_, index) => index);

function delayed(text: string, seconds: number): string {
	const later = (time: string) => new Date(Date.parse(`${time}Z`) + seconds * 1000).toISOString().slice(0, time.length);
	return seconds === 0 ? text : text.replace(wholeSecond, later);
}

/** Each row with its edges for each copy. A shared node, such as the root, waits for every copy. */
function widenedDump(dump: string, copies: number): string {
	const [head = '', ...lines] = dump.trimEnd().split('\n');
	const foot = lines.at(-1)?.endsWith('------') ? lines.splice(-1) : [];
	const indent = lines[0]?.search(/\S/);
	const edgesByRow = new Map<string, Set<string>>();
	for (const copy of range(copies)) {
		let edges = new Set<string>();
		for (const line of lines.map(each => renamed(each, copy))) {
			if (line.search(/\S/) === indent) {
				edges = edgesByRow.get(line) ?? new Set();
				edgesByRow.set(line, edges);
			} else edges.add(line);
		}
	}
	const rows = [...edgesByRow.keys()].sort().flatMap(row => [row, ...[...(edgesByRow.get(row) ?? [])].sort()]);
	return `${[head, ...rows, ...foot].join('\n')}\n`;
}

function widenedBuildRecord(record: string, copies: number): string {
	if (!namesBlock(record)) return record;
	if (dumpHead.test(record)) return widenedDump(record, copies);
	return range(copies)
		.map(copy => renamed(record, copy))
		.join('');
}

function copyOfWalk(records: string[], copy: number): string[] {
	if (copy === 0) return records;
	const id = copy.toString(16).padStart(2, '0');
	return records
		.filter(record => !providerStart.test(record))
		.map(record => (fromProvider.test(record) ? record.replace(requestId, id) : renamed(record, copy)));
}

/** The records from each walk's start to its last visit of a block, and those between such stretches. */
function* stretchesOf(records: string[]): Generator<{records: string[]; isWalk: boolean}> {
	let rest = records;
	for (;;) {
		const start = rest.findIndex(record => /Starting graph walk: walk(?!Init)/.test(record)) + 1;
		if (start === 0) return yield {records: rest, isWalk: false};
		yield {records: rest.slice(0, start), isWalk: false};
		rest = rest.slice(start);
		const nextBuild = rest.findIndex(record => record.includes('] Building and walking '));
		const walk = nextBuild === -1 ? rest : rest.slice(0, nextBuild);
		const end = walk.findLastIndex(record => namesBlock(record) && record.endsWith('visit complete\n')) + 1;
		yield {records: rest.slice(0, end), isWalk: true};
		rest = rest.slice(end);
	}
}

export function* widened(records: string[], copies: number): Generator<string> {
	let delay = 0;
	let hasReachedConfiguration = false;
	for (const stretch of stretchesOf(records)) {
		if (!stretch.isWalk) {
			for (const record of stretch.records) {
				hasReachedConfiguration ||= record.includes('] Building and walking ');
				yield delayed(hasReachedConfiguration ? widenedBuildRecord(record, copies) : record, delay);
			}
			continue;
		}
		const work = stretch.records.filter(record => !providerClose.test(record));
		const seconds = Math.ceil((timeOf(work.at(-1)) - timeOf(work[0])) / 1000);
		for (const copy of range(copies)) yield delayed(copyOfWalk(work, copy).join(''), delay + copy * seconds);
		delay += (copies - 1) * seconds;
		const [endTime = ''] = delayed(work.at(-1) ?? '', delay).split(' ', 1);
		yield* stretch.records.filter(record => providerClose.test(record)).map(record => record.replace(/^\S+/, endTime));
	}
}

/** Sends `share` of the providers' requests once more, as a poll would. */
export function withMoreRequests(records: string[], share: number): string[] {
	const requests = new Map<string | undefined, string>();
	let owed = 0;
	return records.flatMap(record => {
		const rpc = /tf_req_id=(\S+)/.exec(record)?.[1];
		if (rpc && record.includes(': HTTP Request Sent: ')) requests.set(rpc, record);
		const request = record.includes(': HTTP Response Received: ') && requests.get(rpc);
		if (!request) return [record];
		owed += share;
		if (owed < 1) return [record];
		owed--;
		const [time = ''] = record.split(' ', 1);
		const again = request.replace(/^\S+|(?<=timestamp=)\S+/g, time).replace(/(?<=invocation_id=\w\w)\w/, 'x');
		return [record, again, record];
	});
}
