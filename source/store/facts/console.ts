/** What the console says of a run, beside its diagnostics. */
export class ConsoleFacts {}
