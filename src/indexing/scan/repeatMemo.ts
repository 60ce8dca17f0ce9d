const MAX_MESSAGES = 1000;
const MAX_MESSAGE_LENGTH = 4096;

/** Remembers what came of recent messages, since a log may be one error a quarter of a million times. */
export class RepeatMemo<Value> {
  readonly #values = new Map<string, Value>();

  get(message: string): Value | undefined {
    return this.#values.get(message);
  }

  set(message: string, value: Value): Value {
    if (this.#values.size === MAX_MESSAGES) this.#values.clear();
    if (message.length <= MAX_MESSAGE_LENGTH) this.#values.set(message, value);
    return value;
  }
}
