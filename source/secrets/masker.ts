import {KnownValues} from './mask/known/known-values.ts';
import {Masker as LinesMasker} from './mask/masker.ts';

export {maskText} from './mask/masker.ts';

export class Masker extends LinesMasker {
	constructor() {
		super(new KnownValues());
	}

	line(text: string): string {
		return this.lines(text);
	}
}
