/** A line's message, apart from whatever Terraform, Terragrunt, a CI system or a paste put around it. */
export interface Message {
	text: string;
	/** Where `text` starts in the line. */
	offset: number;
	/** The Terragrunt unit that wrote it, or ''. */
	unit: string;
	/** The plugin that wrote it, '' for Terraform itself, or undefined if the line starts no record. */
	logger: string | undefined;
	/** How many `|` precede it. hclog adds one to each line of a multi-line value. */
	bars: number;
	/** How many spaces come right before it. */
	indent: number;
}

const COLOUR = String.raw`\x1b\[[\d;]{0,20}m`;

const PREFIX_PIECES = [
	String.raw`[^\t"=]{1,100}\t[^\t"=]{1,100}\t\ufeff?(?=\d{4}-)`, // gh run view: job and step
	String.raw`[\s│]+`,
	COLOUR,
	String.raw`\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?\]?(?: \d\d[OE][ +])?`,
	String.raw`(?<bar>\||[\w.-]{1,60}[-_]\d{1,3} {1,40}\|)`, // hclog, a gist's table or Docker Compose
	String.raw`(?<level>\[(?:TRACE|DEBUG|INFO|WARN|ERROR) ?\])`,
	String.raw`(?<logger>(?:provider|plugin)\.[\w.-]{1,100}|terraform-provi[\w.-]{1,100}):(?!\S)`,
	String.raw`(?:TRACE|DEBUG|INFO|WARN|ERROR|STDOUT|STDERR)(?=[ \x1b])`,
	String.raw`\[(?<unit>[\w./-]{1,200})\](?= )`,
	'(?:plugin|terraform|tofu|TF_LOG):(?= )',
];
const PREFIX_PIECE = new RegExp(PREFIX_PIECES.join('|'), 'y');
const MOST_PIECES = 40;

const SUFFIX = new RegExp(String.raw`(?:: timestamp=\S+)?(?:${COLOUR}){0,4}(?: ?\| \|)?$`);
const LONGEST_SUFFIX = 80;

export function messageOf(line: string): Message {
	const message: Message = {text: '', offset: 0, unit: '', logger: undefined, bars: 0, indent: 0};
	for (let count = 0; count < MOST_PIECES; count++) {
		PREFIX_PIECE.lastIndex = message.offset;
		const groups = PREFIX_PIECE.exec(line)?.groups;
		if (!groups) break;
		message.offset = PREFIX_PIECE.lastIndex;
		if (groups.bar) message.bars++;
		else if (groups.level) message.logger ??= '';
		else if (groups.logger) message.logger ||= groups.logger;
		else if (groups.unit && message.logger === undefined) message.unit = groups.unit;
	}
	while (line[message.offset - message.indent - 1] === ' ') message.indent++;
	const rest = line.slice(message.offset).trimEnd();
	const suffix = SUFFIX.exec(rest.slice(-LONGEST_SUFFIX))![0];
	message.text = rest.slice(0, rest.length - suffix.length).trimEnd();
	return message;
}
