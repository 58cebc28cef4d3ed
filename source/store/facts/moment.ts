/** A line of the log and its time, in milliseconds on the run's clock. */
export type Moment = {line: number; time: number};
