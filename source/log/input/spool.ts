import {openSync, unlinkSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import type {Readable} from 'node:stream';
import {getBOMEncoding} from '@exodus/bytes/encoding-lite.js';
import {InputError, reasonOf} from '../input-error.ts';
import {limits} from '../limits.ts';
import {withoutTerragruntJson} from '../terragrunt/json-format.ts';

type Origin = {name: string; isPipe: boolean; isGzip?: boolean};

/** Copies a pipe, a gzip file or UTF-16 text into a temporary UTF-8 file. */
export class Spool {
	readonly fd: number;
	readonly isPipe: boolean;
	/** Resolves when the input has ended, with or without an `error`. */
	readonly finished: Promise<void>;
	isFilling = true;
	/** Set where the copy is Terragrunt's JSON format as text, so that its lines are not the input's. */
	isRewritten = false;
	error: InputError | undefined;
	onChange = () => {};
	#bytes = 0;
	#isWanted = true;

	constructor(input: Readable, origin: Origin) {
		this.fd = temporaryFile();
		this.isPipe = origin.isPipe;
		this.finished = this.#fill(input, origin);
	}

	/** Stops copying, since nobody will read the rest. */
	abandon(): void {
		this.#isWanted = false;
	}

	async #fill(input: Readable, {name, isGzip}: Origin): Promise<void> {
		try {
			const text = asUtf8(isGzip ? await gunzipped(input) : input);
			const onRewrite = () => {
				this.isRewritten = true;
			};
			for await (const chunk of withoutTerragruntJson(text, onRewrite)) {
				if (this.#isWanted) this.#write(chunk, name);
				if (this.error) this.abandon();
				// A pipe is read to its end whatever happens: closing it would kill the Terraform that writes to it.
				if (!this.#isWanted && !this.isPipe) break;
				this.onChange();
			}
		} catch (error) {
			if (error instanceof InputError) this.error ??= error;
			const remedy = (error as NodeJS.ErrnoException).syscall
				? 'check the path and its permissions'
				: 'if it is not gzip, drop .gz from its name, and if it is cut short, pipe it through zcat';
			this.error ??= new InputError(`Cannot read ${name}: ${reasonOf(error)}; ${remedy}.`);
		}
		this.isFilling = false;
		this.onChange();
	}

	#write(chunk: Uint8Array, name: string): void {
		this.#bytes += chunk.length;
		if (this.#bytes > limits.unpackedBytes) {
			this.error = new InputError(
				`${name} holds more than ${limits.unpackedBytes / 2 ** 30} GiB; save it as a plain file and open that.`,
			);
			return;
		}
		try {
			writeFileSync(this.fd, chunk);
		} catch (error) {
			this.error = cannotWrite(error);
		}
	}
}

/** Opens a private file that has no name, and so cannot be left behind. */
export function temporaryFile(): number {
	const path = join(tmpdir(), `tftrace-${process.pid}-${Math.random().toString(36).slice(2)}`);
	try {
		const fd = openSync(path, 'wx+', 0o600);
		unlinkSync(path);
		return fd;
	} catch (error) {
		throw cannotWrite(error);
	}
}

export function cannotWrite(error: unknown): InputError {
	return new InputError(
		`Cannot keep a working copy in ${tmpdir()}: ${reasonOf(error)}; point TMPDIR at a directory with room.`,
	);
}

async function gunzipped(input: Readable): Promise<Readable> {
	const {createGunzip} = await import('node:zlib');
	const output = createGunzip({chunkSize: 2 ** 20});
	return input.on('error', error => output.destroy(error)).pipe(output);
}

async function* asUtf8(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
	let decoder: InstanceType<typeof TextDecoder> | undefined;
	for await (const chunk of chunks) {
		decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
		yield decoder.encoding === 'utf-8' ? chunk : Buffer.from(decoder.decode(chunk, {stream: true}));
	}
}
