import type {Plugin} from '../../store/facts/calls.ts';
import type {Crash} from '../../store/facts/errors.ts';
import type {Run} from '../../store/facts/run.ts';
import {kept} from '../context.ts';

type Stack = {crash: Crash | undefined; call: string | undefined; hasFrames: boolean; preamble: number};

const opening = /^(?:(panic: |fatal error: )|SIG[A-Z]{3,5}: )/;
const banner = /^!{10,} (?:TERRAFORM|OPENTOFU) CRASH !{10,}$/;
const stackLine =
	/^(?:$|goroutine \d|created by |\[signal |PC=|runtime stack:|\.\.\.|[a-z\d]{2,6} +0x|\S+\.(?:go|s):\d|\S+\([^()]*\)$)/;
const frameLocation = /^(\S.{0,1000}?\.(?:go|s):\d+)(?: |$)/;
const goRuntime =
	/^(?:runtime[./]|panic$|internal\/|syscall\.|os\/signal\.|sync\.|reflect\.|.*\/logging\.PanicHandler)/;
/** Lines that a panic's message may run over before its stack starts. */
const longestPreamble = 30;

/** Reads Go panics and signal dumps, relayed from a plugin or printed by Terraform itself. */
export class CrashParser {
	readonly #run: Run;
	readonly #stacks = new Map<Plugin | undefined, Stack>();
	/** The plugin whose stack the console has announced. */
	#announced: Plugin | undefined;
	#banners = 0;
	/** The messages of the panics and signals so far. The console repeats them. */
	readonly #messages = new Set<string>();
	/** A sign of Terraform's own crash, which stands until the panic itself is read. */
	#sign: Crash | undefined;

	constructor(run: Run) {
		this.#run = run;
	}

	get isInStack(): boolean {
		return this.#stacks.size > 0;
	}

	announce(plugin: Plugin): void {
		this.#announced = plugin;
	}

	/** Returns whether the line is part of a stack trace. `writer` is undefined for console text. */
	line(text: string, line: number, writer: Plugin | undefined): boolean {
		const stack = this.#stacks.get(writer);
		if (stack && this.#continue(stack, text, line)) return true;
		if (stack) this.#stacks.delete(writer);
		const match = opening.exec(text);
		// Some versions print the panic's value below the banner with no label.
		const followsBanner = !writer && this.#banners === 2 && text !== '';
		if (!writer && banner.test(text)) this.#onBanner(line);
		else if (match || followsBanner) this.#open(text, line, writer, match && !match[1] ? 'signal' : 'panic');
		return false;
	}

	onExit(plugin: Plugin, line: number, reason: string): void {
		if (reason) this.#stacks.delete(plugin);
		this.#run.crashes.push({line, kind: 'exit', message: kept(reason), plugin});
	}

	/** From 1.10 this is all that a log file without the console shows of Terraform's own panic. */
	onVertexPanic(name: string, line: number): void {
		this.#noteSign(line, kept(`panic while visiting ${name}`));
	}

	#onBanner(line: number): void {
		// Through 1.0 the banner follows the panic, and through 0.14 a plugin's too.
		if (this.#messages.size > 0) return;
		this.#banners++;
		this.#noteSign(line, '');
	}

	#noteSign(line: number, message: string): void {
		if (this.#sign) return;
		this.#sign = {line, kind: 'panic', message, plugin: undefined};
		this.#run.crashes.push(this.#sign);
	}

	#open(text: string, line: number, writer: Plugin | undefined, kind: Crash['kind']): void {
		const {crashes} = this.#run;
		const plugin = writer ?? this.#announced;
		const message = kept(text);
		const crash = !writer && this.#messages.has(message) ? undefined : {line, kind, message, plugin};
		this.#messages.add(message);
		if (crash && !plugin && this.#sign) {
			crashes.splice(crashes.lastIndexOf(this.#sign), 1);
			this.#sign = undefined;
		}
		if (crash) crashes.push(crash);
		this.#stacks.set(writer, {crash, call: undefined, hasFrames: false, preamble: 0});
		this.#announced = undefined;
		this.#banners = 0;
	}

	#continue(stack: Stack, text: string, line: number): boolean {
		if (text.length > 4000 || !stackLine.test(text)) {
			const isFrame = stack.call !== undefined && frameLocation.test(text);
			if (!isFrame) return !stack.hasFrames && ++stack.preamble <= longestPreamble;
		}
		stack.hasFrames ||= text.startsWith('goroutine ');
		const {crash, call} = stack;
		const location = frameLocation.exec(text)?.[1];
		if (location && call && crash && !crash.frame && !goRuntime.test(call))
			crash.frame = {call: kept(call), location: kept(location), line};
		stack.call = !location && text.endsWith(')') ? text.slice(0, text.lastIndexOf('(')) : undefined;
		return true;
	}
}
