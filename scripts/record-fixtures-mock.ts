// A loopback stand-in for CloudWatch Logs, for the `http-calls` fixture. It throttles the first CreateLogGroup
// requests and never answers CreateLogStream. Prints its URL, and appends each request to the file it is given.
import {randomUUID} from 'node:crypto';
import {appendFileSync} from 'node:fs';
import {createServer} from 'node:http';
import type {AddressInfo} from 'node:net';
import {text} from 'node:stream/consumers';

const recordPath = process.argv[2];
if (!recordPath) throw new Error('usage: record-fixtures-mock.ts RECORD.jsonl');

let throttlesLeft = 3;

function answer(operation: string): {status: number; body: object} | null {
	switch (operation) {
		case 'CreateLogGroup':
			return throttlesLeft-- > 0
				? {status: 400, body: {__type: 'ThrottlingException', message: 'Rate exceeded'}}
				: {status: 200, body: {}};
		case 'DescribeLogGroups': {
			const group = {logGroupName: 'throttled', arn: 'arn:aws:logs:eu-west-1:123456789012:log-group:throttled:*'};
			return {status: 200, body: {logGroups: [group]}};
		}
		case 'ListTagsForResource':
			return {status: 200, body: {tags: {}}};
		case 'CreateLogStream':
			return null;
		default:
			return {status: 400, body: {__type: 'UnknownOperationException'}};
	}
}

const server = createServer(async (request, response) => {
	const operation = String(request.headers['x-amz-target']).split('.').at(-1) ?? '';
	const body = await text(request);
	const reply = answer(operation);
	const requestId = reply && randomUUID();
	const entry = {
		time: new Date().toISOString(),
		method: request.method,
		operation,
		body,
		status: reply?.status ?? null,
		requestId,
	};
	appendFileSync(recordPath, `${JSON.stringify(entry)}\n`);
	if (!reply) return;
	response.writeHead(reply.status, {'content-type': 'application/x-amz-json-1.1', 'x-amzn-requestid': requestId ?? ''});
	response.end(JSON.stringify(reply.body));
});

server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
