import type {LogText} from '../../log/log-text.ts';
import type {CallReaders} from '../../store/facts/calls.ts';
import type {Store} from '../../store/store.ts';

export function callReaders(_text: LogText, _store: Store): CallReaders {
	return {};
}
