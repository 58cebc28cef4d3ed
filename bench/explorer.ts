import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {setTimeout as sleep} from 'node:timers/promises';
import xterm from '@xterm/headless';
import {quote} from 'shell-quote';
import {bundle} from './settings.ts';
import {cpuTimeOf} from './usage.ts';

export type Frame = {at: number; bytes: number};
export type Reply = {time: number; bytes: number};
export type Explorer = Awaited<ReturnType<typeof start>>;

const size = {cols: 120, rows: 40};
const frameEnd = '\x1B[?2026l';
/** A process that has used no CPU for this many milliseconds has nothing more to draw. */
const calm = 120;
const patience = 120_000;

/** Runs the bundle in a pty from util-linux `script`, from its first frame until `use` ends. */
export async function withExplorer<T>(log: string, use: (explorer: Explorer) => Promise<T>): Promise<T> {
	const explorer = await start(log);
	try {
		return await use(explorer);
	} finally {
		await explorer.stop();
	}
}

async function start(log: string) {
	// The shell prints its id just before it becomes Node, which starts the clock after the pty is made.
	const program = quote([process.execPath, bundle, log]);
	const command = `stty cols ${size.cols} rows ${size.rows}; printf '%s;' $$; exec ${program}`;
	// Node starts as it does for the commands that this is compared with.
	const forNode = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('NODE_')));
	const env = {...forNode, PATH: process.env.PATH, SHELL: '/bin/sh', TERM: 'xterm-256color', LC_ALL: 'C.UTF-8'};
	const pty = spawn('script', ['-qfec', command, '/dev/null'], {env, stdio: ['pipe', 'pipe', 'inherit']});
	const closed = once(pty, 'close');
	const terminal = new xterm.Terminal({...size, allowProposedApi: true, scrollback: 0});
	const frames: Frame[] = [];
	/** The emulator is fed only when the screen is read, to keep its work out of the timings. */
	const unseen: Buffer[] = [];
	let partial = '';
	let pid = 0;
	let startedAt = 0;
	let onFrame = () => {};

	pty.stdout.on('data', (chunk: Buffer) => {
		const at = performance.now();
		if (!pid) [pid, startedAt] = [Number.parseInt(chunk.toString(), 10), at];
		unseen.push(chunk);
		const parts = (partial + chunk.toString('latin1')).split(frameEnd);
		partial = parts.pop() ?? '';
		for (const part of parts) frames.push({at, bytes: part.length + frameEnd.length});
		if (parts.length > 0) onFrame();
	});

	async function rest(isDone = () => false): Promise<void> {
		const deadline = performance.now() + patience;
		for (let before = -1; !isDone() && before !== cpuTimeOf(pid); ) {
			if (performance.now() > deadline) throw new Error(`The explorer never came to rest on ${log}`);
			before = cpuTimeOf(pid);
			await sleep(calm);
		}
	}

	const nextFrame = () =>
		new Promise<void>(resolve => {
			onFrame = resolve;
		});

	await Promise.race([
		nextFrame(),
		closed.then(() => Promise.reject(new Error(`The explorer ended on ${log}: ${partial}`))),
	]);
	return {
		pid,
		frames,
		/** When the latest frame ended. */
		drawnAt: () => frames.at(-1)?.at ?? Number.NaN,
		startedAt,
		/** Waits until the process has stopped working. */
		rest: () => rest(),
		send: (keys: string) => void pty.stdin.write(keys),
		/** Times a key to the end of the next frame. A key that changes nothing has none. */
		async press(key: string): Promise<Reply | undefined> {
			const index = frames.length;
			const drawn = nextFrame();
			const sentAt = performance.now();
			pty.stdin.write(key);
			await Promise.race([drawn, rest(() => frames.length > index)]);
			const frame = frames[index];
			return frame && {time: frame.at - sentAt, bytes: frame.bytes};
		},
		async screen(): Promise<string> {
			await new Promise<void>(resolve => terminal.write(Buffer.concat(unseen.splice(0)), resolve));
			return Array.from({length: size.rows}, (_, row) =>
				terminal.buffer.active.getLine(row)?.translateToString(true),
			).join('\n');
		},
		async stop() {
			if (pty.exitCode === null) process.kill(pid, 'SIGTERM');
			await closed;
		},
	};
}
