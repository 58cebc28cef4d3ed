// Logs of real providers, which take servers to record, and so have to be in the folder of logs.
import {existsSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {gunzipSync} from 'node:zlib';
import {whole} from '../figures.ts';
import {logFolder} from '../settings.ts';
import {cachedStream} from './cache.ts';
import {describeLog, type Log} from './real.ts';
import {recordStart, widened, withMoreRequests} from './widen.ts';

function contentOf(name: string): Buffer {
	const path = join(logFolder, 'incidents', `${name}.log.gz`);
	if (!existsSync(path)) throw new Error(`There is no ${path}; name the folder of logs with --logs.`);
	return gunzipSync(readFileSync(path));
}

function repeated(kind: string, file: string, names: string[], times: number): () => Promise<Log> {
	const content = () => Array.from<Buffer>({length: times}).fill(Buffer.concat(names.map(contentOf)));
	return async () => describeLog(await cachedStream(file, content), kind);
}

export const awsApply = repeated('AWS apply', 'aws-apply.log', ['aws/estate-apply'], 10);
export const awsDebugPlan = repeated('AWS plan at debug level', 'aws-debug.log', ['aws/estate-plan-denied-debug'], 40);
export const kubernetesApply = repeated(
	'Kubernetes apply',
	'kubernetes.log',
	['services/deploy-trace-merged', 'services/rbac-trace-merged'],
	100,
);

const estateResources = 511;
/** Brings the estate from six requests a resource to ten. */
const extraRequests = 0.75;

function estate(copies: number): () => Promise<Log> {
	const records = () => withMoreRequests(contentOf('aws/estate-apply').toString().split(recordStart), extraRequests);
	return async () =>
		describeLog(
			await cachedStream(`estate-${copies}.log`, () => widened(records(), copies)),
			`run of ${whole(copies * estateResources)} resources`,
		);
}

export const largeEstate = estate(10);
export const smallEstate = estate(1);
