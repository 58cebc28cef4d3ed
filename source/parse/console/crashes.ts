import type {Plugin} from '../../store/facts/calls.ts';
import type {Crash} from '../../store/facts/errors.ts';
import {type Context, kept} from '../context.ts';

type Stack = {crash: Crash | undefined; call: string | undefined; hasFrames: boolean; preamble: number};

const opening = /^(?:(?<panic>panic: |PANIC: |fatal error: )|SIG[A-Z]{3,5}: )/;
const banner = /^!{10,} (?:TERRAFORM|OPENTOFU) CRASH !{10,}$/;
const goroutine = /^goroutine \d+ [^:]{0,200}:$/;
const stackWording = String.raw`goroutine \d|created by |\[signal |PC=|runtime stack:|\.\.\.`;
const stackLine = new RegExp(String.raw`^(?:$|${stackWording}|[a-z\d]{2,6} +0x|\S+\.(?:go|s):\d|\S+\([^()]*\)$)`);
const frameLocation = /^(\S.{0,1000}?\.(?:go|s):\d+)(?: |$)/;
const goRuntime =
	/^(?:runtime[./]|panic$|internal\/|syscall\.|os\/signal\.|sync\.|reflect\.|.*\/logging\.PanicHandler)/;
/** Lines that a panic's message may run over before its stack starts. */
const longestPreamble = 30;
const longestStackLine = 4000;

/** Reads Go panics and signal dumps, relayed from a plugin or printed by Terraform itself. */
export class CrashParser {
	readonly #context: Context;
	readonly #stacks = new Map<Plugin | undefined, Stack>();
	/** The plugin whose stack the console has announced. */
	#announced: Plugin | undefined;
	#banners = 0;
	/** The messages of the panics and signals so far. The console repeats them. */
	readonly #messages = new Set<string>();
	/** A sign of Terraform's own crash, which stands until the panic itself is read. */
	#sign: Crash | undefined;

	constructor(context: Context) {
		this.#context = context;
	}

	get isInStack(): boolean {
		return this.#stacks.size > 0;
	}

	announce(plugin: Plugin): void {
		this.#announced = plugin;
	}

	/** Returns whether the line is part of a stack trace. `writer` is undefined for console text. */
	line(text: string, line: number, writer: Plugin | undefined): boolean {
		if (writer && goroutine.test(text)) this.#adoptBarePanic(writer);
		const stack = this.#stacks.get(writer);
		if (stack && this.#continue(stack, text, line)) return true;
		if (stack) this.#stacks.delete(writer);
		const match = opening.exec(text);
		// Some versions print the panic's value below the banner with no label.
		const followsBanner = !writer && this.#banners === 2 && text !== '';
		if (!writer && banner.test(text)) this.#onBanner(text, line);
		else if (match || followsBanner) this.#open(text, line, writer, match && !match.groups?.panic ? 'signal' : 'panic');
		return false;
	}

	onExit(plugin: Plugin, line: number, reason: string, unreadyFor: number | undefined): void {
		if (reason) this.#stacks.delete(plugin);
		this.#context.run.crashes.push({line, kind: 'exit', message: kept(reason), plugin, unreadyFor});
	}

	/** From 1.10 this is all that a log file without the console shows of Terraform's own panic. */
	onVertexPanic(name: string, line: number): void {
		this.#noteSign({line, kind: 'panic', message: '', plugin: undefined, node: this.#context.store.nodes.intern(name)});
	}

	/** Through 0.14 a plugin's "panic:" line loses its envelope. The stack that follows shows whose it is. */
	#adoptBarePanic(plugin: Plugin): void {
		const bare = this.#stacks.get(undefined);
		if (!bare?.crash || bare.hasFrames || bare.crash.plugin || this.#stacks.has(plugin)) return;
		bare.crash.plugin = plugin;
		this.#stacks.delete(undefined);
		this.#stacks.set(plugin, bare);
	}

	#onBanner(text: string, line: number): void {
		this.#context.share?.line({line}, text);
		// Through 1.0 the banner follows the panic, and through 0.14 a plugin's too.
		if (this.#messages.size > 0) return;
		this.#banners++;
		this.#noteSign({line, kind: 'panic', message: '', plugin: undefined});
	}

	#noteSign(sign: Crash): void {
		if (this.#sign) return;
		this.#sign = sign;
		this.#context.run.crashes.push(sign);
	}

	#open(text: string, line: number, writer: Plugin | undefined, kind: Crash['kind']): void {
		const {run, share} = this.#context;
		const plugin = writer ?? this.#announced;
		const message = kept(text.replace(/^PANIC: /, 'panic: '));
		const crash = !writer && this.#messages.has(message) ? undefined : {line, kind, message, plugin};
		share?.line({line}, share.message(text));
		this.#messages.add(message);
		if (crash && !plugin && this.#sign) {
			run.crashes.splice(run.crashes.lastIndexOf(this.#sign), 1);
			this.#sign = undefined;
		}
		if (crash) run.crashes.push(crash);
		this.#stacks.set(writer, {crash, call: undefined, hasFrames: false, preamble: 0});
		this.#announced = undefined;
		this.#banners = 0;
	}

	#continue(stack: Stack, text: string, line: number): boolean {
		const location = text.length > longestStackLine ? undefined : frameLocation.exec(text)?.[1];
		const isFrame = location !== undefined && stack.call !== undefined;
		if (!isFrame && (text.length > longestStackLine || !stackLine.test(text))) {
			return !stack.hasFrames && ++stack.preamble <= longestPreamble;
		}
		stack.hasFrames ||= text.startsWith('goroutine ');
		const {crash, call} = stack;
		if (location && call && crash && !crash.frame && !goRuntime.test(call)) {
			crash.frame = {call: kept(call), location: kept(location), line};
		}
		stack.call = !location && text.endsWith(')') ? text.slice(0, text.lastIndexOf('(')) : undefined;
		this.#share(text, line, stack, location);
		return true;
	}

	/** A call's arguments and the registers are the program's memory, so they stay out. */
	#share(text: string, line: number, {call, hasFrames}: Stack, location: string | undefined): void {
		const {share} = this.#context;
		if (!share || !hasFrames) return;
		if (location) share.line({line}, location);
		else if (call !== undefined) share.line({line}, `${call}(...)`);
		else if (/^(?:goroutine \d|created by )/.test(text)) share.line({line}, text);
	}
}
